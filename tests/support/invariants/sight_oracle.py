"""Levels and sight, straight from the rulebook, with shapely alone."""

import shapely
from shapely.ops import substring


def level_at(field, point):
    hills = (piece for piece in field.terrain if piece.kind == "hill")
    return max((hill.height for hill in hills if hill.area.polygon.contains(shapely.Point(point))), default=0)


def _ground_above(field, level):
    return shapely.union_all([p.area.polygon for p in field.terrain if p.kind == "hill" and p.height > level])


def _blockers(field):
    """Each building, and each area of another kind and one height, less what the roads and bridges clear."""
    alike = {}
    for piece in field.terrain:
        if piece.blocks_sight and piece.kind == "building":
            yield "building", piece.height, piece.area.polygon
        elif piece.blocks_sight:
            ways = {"cover": (), "impassable": ("bridge",)}.get(piece.kind, ("road", "bridge"))
            cleared = shapely.union_all([way.area.polygon for way in field.terrain if way.kind in ways])
            alike.setdefault((piece.kind, piece.height), []).append(piece.area.polygon - cleared)
    for (kind, height), shapes in alike.items():
        for shape in shapely.get_parts(shapely.union_all(shapes)):
            if not shape.is_empty:
                yield kind, height, shape


def sees(field, a, b):
    """Whether models at these two points see each other."""
    (low, near), (high, far) = sorted((level_at(field, point), point) for point in (a, b))
    line = shapely.LineString((near, far))

    def crosses(shape, start, end):
        return start < end and substring(line, start, end).intersection(shape).length > 1e-6

    if crosses(_ground_above(field, high), 0, line.length):
        return False
    for kind, height, shape in _blockers(field):
        depth = line.length if kind == "building" else 45
        start, end = (depth * shape.contains(shapely.Point(point)) for point in (near, far))
        tests = [(high, line.length - end)]
        if kind in ("woods", "building"):
            tests.append((low, min(45, line.length - end)))
        for level, until in tests:
            if kind == "building":
                higher = shape if level_at(field, shape.centroid.coords[0]) + height > level else shapely.Polygon()
            else:
                higher = shape if height > level else shape & _ground_above(field, level - height)
            if crosses(higher, start, until):
                return False
    return True
