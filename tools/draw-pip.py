#!/usr/bin/python3
"""Draws the example character, Pip the acorn, and writes its calibration.

Usage: tools/draw-pip.py FOLDER

Pip is drawn at half size and doubled, as the games' art is. Points are in those large pixels, from
the spot on the floor between Pip's feet: x runs the way Pip faces, and y down.
"""

import sys
from dataclasses import dataclass, replace
from pathlib import Path

from PIL import Image, ImageDraw, ImageFilter, ImageOps

Point = tuple[int, int]
Limbs = tuple[Point, Point]  # the far one, then the near one

CELL, SCALE = 50, 2
WIDTH, HEIGHT, DUCK_HEIGHT = 12, 26, 17
SADDLE = 20  # how far below the top of the hitbox a rider sits

OUTLINE, EYE, SHINE, BLUSH = "#33202a", "#33202a", "#ffffff", "#f59a8b"
NUT, NUT_SHADE = "#ffdfa8", "#eeb877"
CAP, CAP_SHADE, CAP_LIGHT = "#a8622f", "#7a4226", "#d08f4b"
LEAF, LEAF_SHADE = "#8fd14f", "#4c9a3f"
COAT, COAT_SHADE = "#2fa7a0", "#1d7378"
SCARF, SCARF_SHADE = "#ee4b48", "#b32d3e"


@dataclass(frozen=True)
class Pose:
    feet: Limbs = ((3, 0), (-3, 0))
    hands: Limbs = ((6, -7), (-5, -6))
    head: Point = (0, 0)
    scarf: Point = (-9, -7)  # where its tail ends
    leaf: Point = (-4, -3)
    view: str = "side"
    blinks: bool = False
    gasps: bool = False
    ducks: bool = False
    carries: bool = False
    rides: bool = False


STAND = Pose()
STRIDE = Pose(((6, -1), (-6, -1)), ((-6, -8), (6, -8)), (1, 0), (-12, -11), (-5, -2))
PASS = Pose(((-2, -3), (1, 0)), ((4, -7), (-1, -6)), (1, -1), (-12, -9), (-5, -1))
HOLDING = ((9, -10), (7, -8))
SEATED = Pose(((6, -1), (4, 0)), ((8, -9), (6, -8)), scarf=(-11, -10), rides=True)
CLIMB = Pose(((3, -3), (-3, 0)), ((10, -16), (-8, -9)), view="back", scarf=(2, -5))
SWIM = Pose(((-7, -4), (-6, -1)), ((11, -11), (9, -9)), (2, 1), (-11, -13), (-5, -1))
DUCK = Pose(((4, 0), (-4, 0)), ((7, -2), (-7, -2)), (0, 8), (-11, -1), (-5, 0), ducks=True)

# By SMBX frame number. Each also gives its left-facing twin.
POSES = {
    1: STAND,
    2: STRIDE,
    3: PASS,
    4: Pose(((5, -4), (-4, 0)), ((11, -17), (-7, -7)), (0, -1), (-9, -4), (-5, 0)),
    5: Pose(((5, 0), (-4, -2)), ((11, -14), (-10, -13)), (0, 0), (-12, -19), (-2, -4), gasps=True),
    6: Pose(((7, -1), (2, 0)), ((8, -11), (-8, -8)), (-2, 0), (-11, -6), (4, -3), gasps=True),
    7: replace(DUCK, blinks=True),
    8: replace(STAND, hands=HOLDING, carries=True),
    9: replace(STRIDE, hands=HOLDING, carries=True),
    10: replace(PASS, hands=HOLDING, carries=True),
    11: replace(STAND, blinks=True, leaf=(-4, -2), scarf=(-9, -6)),
    12: replace(STRIDE, hands=((7, -8), (-6, -8)), scarf=(-12, -13)),
    13: replace(STAND, view="back", hands=((6, -6), (-6, -6)), scarf=(2, -5)),
    15: replace(STAND, view="front", hands=((6, -6), (-6, -6)), scarf=(-7, -6)),
    25: CLIMB,
    26: replace(CLIMB, feet=((3, 0), (-3, -3)), hands=((8, -9), (-10, -16)), scarf=(0, -5)),
    30: SEATED,
    31: replace(DUCK, feet=SEATED.feet, rides=True),
    40: SWIM,
    41: replace(SWIM, feet=((-6, -1), (-8, -4)), hands=((8, -7), (4, -5)), scarf=(-12, -11)),
    42: replace(SWIM, feet=((-8, -3), (-4, 0)), hands=((3, -6), (-4, -7)), scarf=(-12, -15)),
}

ANIMATIONS = {
    "Idle": [1] * 11 + [11],
    "Run": [2, 3, 12, 3],
    "JumpFloat": [4],
    "JumpFall": [5],
    "Sliding": [6],
    "Climbing": [25, 26],
    "SitDown": [7],
    "GrabIdle": [8],
    "GrabRun": [9, 10],
    "Swim": [40, 41, 42],
    "OnYoshi": [30],
    "OnYoshiSit": [31],
    "PipeUpDown": [15],
    "PipeUpDownRear": [13],
}


class Pen:
    """Draws about a movable origin."""

    def __init__(self, image: Image.Image, origin: Point) -> None:
        self.draw = ImageDraw.Draw(image)
        self.origin = origin

    def place(self, points: tuple[Point, ...]) -> list[Point]:
        return [(self.origin[0] + x, self.origin[1] + y) for x, y in points]

    def bounds(self, corners: tuple[Point, ...]) -> tuple[Point, Point]:
        first, second = self.place(corners)
        return first, second

    def oval(self, colour: str, *corners: Point) -> None:
        self.draw.ellipse(self.bounds(corners), colour)

    def dome(self, colour: str, *corners: Point) -> None:
        self.draw.pieslice(self.bounds(corners), 180, 360, colour)

    def box(self, colour: str, *corners: Point) -> None:
        self.draw.rectangle(self.bounds(corners), colour)

    def shape(self, colour: str, *points: Point) -> None:
        self.draw.polygon(self.place(points), colour)

    def stroke(self, colour: str, width: int, *points: Point) -> None:
        self.draw.line(self.place(points), colour, width)

    def dots(self, colour: str, *points: Point) -> None:
        self.draw.point(self.place(points), colour)


def draw_leg(pen: Pen, hip: int, foot: Point, colour: str) -> None:
    x, y = foot
    pen.stroke(NUT_SHADE, 2, (hip, -4), (x, y - 2))
    pen.box(colour, (x - 1, y - 2), (x + 1, y - 1))
    pen.dots(colour, (x + 2, y - 1))


def draw_arm(pen: Pen, shoulder: Point, hand: Point, sleeve: str) -> None:
    x, y = hand
    pen.stroke(sleeve, 2, shoulder, hand)
    pen.box(NUT, (x - 1, y - 1), (x, y))


def draw_scarf_tail(pen: Pen, neck: Point, end: Point) -> None:
    middle = ((neck[0] + end[0]) // 2, (neck[1] + end[1]) // 2 + 1)
    pen.stroke(SCARF_SHADE, 3, neck, middle)
    pen.stroke(SCARF, 3, middle, end)


def draw_face(pen: Pen, pose: Pose) -> None:
    middle = 2 if pose.view == "side" else 0
    for x in (middle - 3, middle + 2):
        if pose.blinks:
            pen.box(EYE, (x, -16), (x + 1, -16))
        else:
            pen.box(EYE, (x, -18), (x + 1, -16))
            pen.dots(SHINE, (x + 1, -18))
    pen.dots(BLUSH, (middle - 5, -15), (middle - 4, -15), (middle + 4, -15))
    pen.box(SCARF_SHADE, (middle, -15 if pose.gasps else -14), (middle + 1, -14))


def draw_head(pen: Pen, pose: Pose) -> None:
    pen.oval(NUT_SHADE, (-7, -25), (7, -12))
    pen.oval(NUT, (-5, -24), (7, -13))
    pen.box(NUT_SHADE, (-7, -20), (7, -20))
    if pose.view != "back":
        draw_face(pen, pose)
    pen.dome(CAP, (-8, -28), (8, -16))
    pen.box(CAP_SHADE, (-8, -21), (8, -21))
    pen.dots(CAP_SHADE, *((x, -23) for x in range(-6, 7, 3)), (-4, -25), (-1, -25), (2, -25))
    pen.dots(CAP_LIGHT, (1, -27), (2, -27), (3, -26), (4, -26), (5, -25))
    pen.box(CAP_SHADE, (0, -30), (0, -28))
    x, y = pose.leaf
    pen.shape(LEAF, (0, -30), (x // 2, -32 + y // 2), (x + x // 3, -31 + y), (x, -29 + y // 2))
    pen.stroke(LEAF_SHADE, 1, (0, -30), (x, -30 + y // 2))


def draw_pose(pose: Pose, floor: Point) -> Image.Image:
    figure = Image.new("RGBA", (CELL, CELL))
    pen = Pen(figure, floor)
    neck_x, neck = pose.head[0] // 2, -12 + pose.head[1]
    shoulders = min(neck + 2, -3)

    draw_scarf_tail(pen, (neck_x - 3, neck + 1), pose.scarf)
    draw_arm(pen, (neck_x + 2, shoulders), pose.hands[0], COAT_SHADE)
    draw_leg(pen, 2, pose.feet[0], CAP_SHADE)
    draw_leg(pen, -2, pose.feet[1], CAP)
    pen.shape(COAT, (neck_x - 3, neck), (neck_x + 3, neck), (5, -5), (-5, -5))
    pen.box(COAT_SHADE, (-5, -5), (5, -5))
    draw_head(Pen(figure, (floor[0] + pose.head[0], floor[1] + pose.head[1])), pose)
    pen.box(SCARF, (neck_x - 4, neck), (neck_x + 4, neck + 1))
    pen.box(SCARF_SHADE, (neck_x - 4, neck + 1), (neck_x, neck + 1))
    if pose.view == "back":
        draw_scarf_tail(pen, (neck_x, neck + 1), pose.scarf)
    draw_arm(pen, (neck_x - 2, shoulders + 1), pose.hands[1], COAT_SHADE)
    return outline(figure)


def outline(figure: Image.Image) -> Image.Image:
    cross = ImageFilter.Kernel((3, 3), (0, 1, 0, 1, 1, 1, 0, 1, 0), scale=1)
    result = Image.new("RGBA", figure.size, OUTLINE)
    result.putalpha(figure.getchannel("A").filter(cross))
    return Image.alpha_composite(result, figure)


def place_of(number: int) -> Point:
    return divmod(number + 49, 10)


def describe_frame(number: int, pose: Pose, floor: Point) -> str:
    left = floor[0] - WIDTH // 2
    top = floor[1] - (DUCK_HEIGHT if pose.ducks else SADDLE if pose.rides else HEIGHT)
    flags = {"duck": pose.ducks, "isRightDir": number > 0, "showGrabItem": pose.carries,
             "isMountRiding": pose.rides, "used": True}
    lines = ["[frame-%d-%d]" % place_of(number),
             f"offsetX={SCALE * (left if number > 0 else CELL - left - WIDTH)}",
             f"offsetY={SCALE * top}"]
    return "\n".join(lines + [f"{key}=true" for key, on in flags.items() if on])


def describe_side(name: str, side: str, numbers: list[int]) -> str:
    lines = [f"[Animation{name}_{side}]", f"frames={len(numbers)}"]
    for step, number in enumerate(numbers):
        x, y = place_of(number if side == "R" else -number)
        lines += [f"frame{step}x={x}", f"frame{step}y={y}"]
    return "\n".join(lines)


def main(folder: Path) -> None:
    sheet = Image.new("RGBA", (10 * CELL, 10 * CELL))
    frames = {}
    for number, pose in POSES.items():
        # Cells are seldom aligned in a real sheet, which is why they need calibrating.
        floor = (24 + number % 3, 41 - number % 4)
        figure = draw_pose(pose, floor)
        for signed, picture in ((number, figure), (-number, ImageOps.mirror(figure))):
            x, y = place_of(signed)
            sheet.paste(picture, (x * CELL, y * CELL))
            frames[signed] = describe_frame(signed, pose, floor)

    sections = [
        "; Pip, the example character. A comment like this one survives every edit.\n"
        f"[common]\nwidth={SCALE * WIDTH}\nheight={SCALE * HEIGHT}\n"
        f"height-duck={SCALE * DUCK_HEIGHT}\ngrab-offset-x=22\ngrab-offset-y=12\n"
        "over-top-grab=false\ncompat=5",
        *frames.values(),
        *(describe_side(name, side, numbers)
          for name, numbers in ANIMATIONS.items() for side in "LR"),
    ]
    (folder / "pip.ini").write_text("\n\n".join(sections) + "\n", encoding="ascii")
    size = 10 * CELL * SCALE
    sheet.resize((size, size), Image.Resampling.NEAREST).save(folder / "pip.png", optimize=True)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
