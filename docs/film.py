"""Turns an asciicast from `coldfeet replay --cast` into a GIF. Needs pyte and Pillow."""

import argparse
import json
from pathlib import Path

import pyte
from PIL import Image, ImageDraw, ImageFont

CELL_WIDTH, CELL_HEIGHT, FONT_SIZE = 9, 18, 15
DEFAULT_INK, DEFAULT_PAPER = "d0d0d0", "101018"
# Slow enough to read the panel, with a longer look at how it ended.
TURN_MS, LAST_TURN_MS = 1100, 3500


def picture(screen: pyte.Screen, font: ImageFont.FreeTypeFont) -> Image.Image:
    image = Image.new("RGB", (screen.columns * CELL_WIDTH, screen.lines * CELL_HEIGHT))
    draw = ImageDraw.Draw(image)
    cells = [
        (x * CELL_WIDTH, y * CELL_HEIGHT, screen.buffer[y][x])
        for y in range(screen.lines)
        for x in range(screen.columns)
    ]
    # All the paper goes first, since a glyph may reach into the next cell.
    for x, y, cell in cells:
        paper = DEFAULT_PAPER if cell.bg == "default" else cell.bg
        draw.rectangle((x, y, x + CELL_WIDTH, y + CELL_HEIGHT), fill=f"#{paper}")
    for x, y, cell in cells:
        ink = DEFAULT_INK if cell.fg == "default" else cell.fg
        draw.text((x, y), cell.data, font=font, fill=f"#{ink}")
    return image


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cast", type=Path)
    parser.add_argument("gif", type=Path)
    parser.add_argument("--font", default="DejaVuSansMono.ttf")
    args = parser.parse_args()
    header, _clear, *turns = map(json.loads, args.cast.read_text("utf-8").splitlines())
    screen = pyte.Screen(header["width"], header["height"])
    stream, font = pyte.Stream(screen), ImageFont.truetype(args.font, FONT_SIZE)
    frames: list[Image.Image] = []
    for _time, _kind, output in turns:
        stream.feed(output)
        frames.append(picture(screen, font))
    # With one palette for all, a frame need hold only what changed.
    strip = Image.new("RGB", (frames[0].width, frames[0].height * len(frames)))
    for nth, frame in enumerate(frames):
        strip.paste(frame, (0, nth * frame.height))
    palette = strip.quantize(255, Image.Quantize.MEDIANCUT, kmeans=3)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    times = [TURN_MS] * len(rest) + [LAST_TURN_MS]
    first.save(args.gif, save_all=True, append_images=rest, duration=times, loop=0)


if __name__ == "__main__":
    main()
