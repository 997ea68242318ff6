"""What each landscape is built from, and the words that its places are named with."""

from collections.abc import Sequence

from msgspec import Struct

from game.files.maps.generator.pieces import Stain
from game.model.battlefield import Landscape


class Palette(Struct, frozen=True, kw_only=True):
    """The names of one landscape's pieces. Each name asks for a look.

    A village's name is a `stem` and an `ending`. Any other place has an epithet, as in Gallows Hill.
    """

    stems: Sequence[str]
    endings: Sequence[str]
    epithets: Sequence[str]
    woods: Sequence[str]
    rough: Sequence[str]
    hazards: Sequence[str]
    houses: Sequence[str]
    strongpoints: Sequence[str]
    ruins: Sequence[str]
    boundaries: Sequence[str]
    hills: Sequence[str]
    stain: Stain = Stain.MOOR
    farm: str = "Farm"
    road: str = "Road"
    lake: str = "Lake"
    crops: bool = False
    shelled: bool = False
    built_up: bool = False
    ruined: float = 0.0  # The share of its houses that have fallen.


def _words(text: str) -> list[str]:
    return [word.replace("_", " ") for word in text.split()]


PALETTES = {
    Landscape.GRASS: Palette(
        stems=_words("Ash Bram Cold Elder Fern Harrow Hazel Lark Mar Nettle Oak Otter Rush Sedge Tarry Wen Withy Yar"),
        endings=_words("bury by combe cote den field ham ley stead ton well wick worth"),
        epithets=_words(
            "Abbot's Badger Beacon Crow Drover's Fox Gallows Hare Heron King's Long Magpie Miller's Plover "
            "Shepherd's Tinker's Widow's Windy"
        ),
        woods=_words("Wood Wood Oaks Pines"),
        rough=_words("Scrub Heather Marsh"),
        hazards=_words("Bog"),
        houses=_words("Cottage Cottage Farmhouse Barn"),
        strongpoints=_words("Inn Chapel Mill Tower"),
        ruins=_words("Abbey Priory Manor Keep"),
        boundaries=_words("Hedge Hedge Wall"),
        hills=_words("Hill Down Knoll Barrow"),
        crops=True,
    ),
    Landscape.SNOW: Palette(
        stems=_words("Arn Birk Eld Frost Grim Hal Isen Kald Norr Orm Rime Skar Sten Thor Ulv Vinter"),
        endings=_words("by dal fell garth gill heim holm scale stad thwaite vik"),
        epithets=_words(
            "Bear Bitter Black Eagle Elk Ermine Hermit's Hunter's Lonely Lynx Owl Pedlar's Raven Silent Trapper's "
            "White Winter Wolf"
        ),
        woods=_words("Pines Firs Spruces"),
        rough=_words("Drift Drift Drift Scree"),
        hazards=_words("Thin_ice"),
        houses=_words("Hut Cottage Farmhouse Slate_house"),
        strongpoints=_words("Inn Chapel Tower"),
        ruins=_words("Hermitage Shieling Watch Hall"),
        boundaries=_words("Fence Fence Wall"),
        hills=_words("Fell Howe Pike"),
        farm="Steading",
        lake="Tarn",
    ),
    Landscape.ASH: Palette(
        stems=_words("Bleak Brim Char Cinder Clinker Coke Dross Flint Iron Kiln Rust Scorch Slag Smoke Soot Tar"),
        endings=_words("bank cross end fall gate head hold reach side works"),
        epithets=_words(
            "Bitter Black Broken Carrion Collier's Furnace Grey Gunner's Hollow Last Lost Red Sapper's Signal "
            "Smelter's Sulphur Thirsty Vulture"
        ),
        woods=_words("Deadwood Snags"),
        rough=_words("Scree Mud Rubble"),
        hazards=_words("Embers Acid_sump Minefield"),
        houses=_words("Depot Slate_house Slate_house Tile_works"),
        strongpoints=_words("Bunker Blockhouse"),
        ruins=_words("Foundry Pumphouse Battery Kilns"),
        boundaries=_words("Sandbags Sandbags Wall"),
        hills=_words("Heap Rise Tip"),
        stain=Stain.SOOT,
        farm="Post",
        lake="Pool",
        shelled=True,
        ruined=0.35,
    ),
    Landscape.TOWN: Palette(
        stems=_words("Alder Bishop Castle Chep Dun Ember Glen Hather King Lang Minster Nor Pen Salt Staple Wool"),
        endings=_words("borough bridge caster chester church ford gate haven market minster stow"),
        epithets=_words(
            "Bell Brewer's Candle Cooper's Corn Dyer's Friar's Glover's Guild Mason's Old Queen's Saddler's "
            "Silver Tanner's Toll Vintner's Weaver's"
        ),
        woods=_words("Park Orchard Gardens"),
        rough=_words("Rubble Rubble Mud"),
        hazards=_words("Embers"),
        houses=_words("Slate_house Tile_house"),
        strongpoints=_words("Inn Church Mill Tower"),
        ruins=_words("Hall Almshouse Brewery School"),
        boundaries=_words("Wall Wall Barricade Hedge"),
        hills=_words("Hill Mount Rise"),
        stain=Stain.YARD,
        farm="Yard",
        road="Street",
        crops=True,
        shelled=True,
        built_up=True,
        ruined=0.25,
    ),
}
