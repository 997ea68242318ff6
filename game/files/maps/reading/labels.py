"""Turns a map's features into its labels."""

from game.files.maps import limits
from game.files.maps.reading.class_resolver import MarkerClass
from game.files.maps.reading.features import MapFeature
from game.files.maps.reading.table_bounds import OFF_THE_TABLE, TableBounds, is_on_table
from game.i18n import tr
from game.model.battlefield import Label


def read_labels(features: list[MapFeature], table: TableBounds) -> tuple[Label, ...]:
    labels = []
    for feature in features:
        if feature.role is not MarkerClass.LABEL or not (item := feature.source) or not feature.centre:
            continue
        if not (words := item.text.words if item.text else item.name[: limits.CAPTION_CHARACTERS]):
            table.resolver.warn(feature.metadata[0], tr("this label has no words"), tr("Give the object a name."))
        elif not is_on_table(feature.centre, table.size):
            cause = tr("this label is off the table, so it is left out")
            table.resolver.warn(feature.metadata[0], cause, tr(OFF_THE_TABLE))
        else:
            labels.append(Label(words, feature.centre, item.rotation, paint=not item.text))
    return tuple(labels)
