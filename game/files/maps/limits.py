"""The most that a map may hold. Each is far above real use, and docs/maps.md lists them."""

# In a map and the files that it points to, together.
BYTES = 32 * 2**20
ELEMENTS = 200_000
ATTRIBUTES = 1_000_000
NUMBERS = 2_500_000
IMAGE_PIXELS = 100_000_000
SVG_BYTES = 4 * 2**20
# Each shape of an SVG takes a pass over the whole image.
SVG_PIXELS_TIMES_SHAPES = 2_000_000_000

NESTING = 32
LAYERS = 1000
TILESETS = 500
CELLS = 2_000_000
DIFFERENT_TILES = 20_000
OBJECTS = 10_000
TILE_PIXELS = 16_384
COORDINATE = 100_000_000
TABLE_METRES = 100_000
ROUNDS = 100

SHAPE_CORNERS = 10_000
SHAPE_CROSSINGS = 1000
CORNERS = 500_000
OBJECTIVES = 100
TRIGGERS = 200
# What an objective or a trigger may give at once, and a trigger's `count`.
SCORE = 1000
COUNT = 1000
PLACED_UNITS = 200
CAPTION_CHARACTERS = 1000
BRIEFING_CHARACTERS = 20_000
# A building's or a bridge's.
ARMOUR = 20
HP = 100
