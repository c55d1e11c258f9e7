"""Path-traces the exported OBJ with Mitsuba, and holds the game's baked light to it.

python tests/mitsuba/compare.py BINARY [--theme NAME] [--samples N] [--picture FILE.png]
"""

import argparse
import json
import math
import re
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from typing import Any

import mitsuba as mi
import numpy as np
from numpy.typing import NDArray

Picture = NDArray[np.float64]

THEMES = Path(__file__).parents[2] / "assets" / "themes"
# Three cells with openings between them and mirrors all round, seen from near a corner.
MAZE = {
    "format": "mirror-maze",
    "version": 2,
    "cols": 4,
    "rows": 1,
    "open": [[[0, 0], [1, 0]], [[1, 0], [2, 0]]],
    "start": [0, 0],
    "heading": 0,
    "keys": [],
    # A set piece glows, and is no part of the bake. One that is named and walled off keeps the others away.
    "set_pieces": [{"name": "orange-tree", "cell": [3, 0], "heading": 90}],
}
X, Y, HEADING, EYE_HEIGHT = 0.3, 0.2, 14.0, 0.95
FOV = 115.0
# The numbers of the surface pass.
SURFACES = {"floor": 1, "ceiling": 2, "arches": 5}
PATCH = 6
MOST_MEDIAN_ERROR = 0.15
# The light that is white on the display.
WHITE = 7.0


def tone(light: Picture) -> Picture:
    headroom = 1 - np.clip(light / WHITE, 0, 1)
    return np.asarray(1 - np.mean([headroom**power for power in (2, 16, 32, 128)], axis=0))


def untone(codes: Picture) -> Picture:
    lights = WHITE * np.linspace(0, 1, 4096) ** 2
    return np.interp(codes / 255, tone(lights), lights)


def matte_theme(name: str) -> str:
    """The theme without what is no part of the bake: bloom, haze and highlights."""
    text = (THEMES / f"{name}.toml").read_text()
    text = re.sub(r"^(glow|haze_distance|polish) = .*\n", "", text, flags=re.MULTILINE)
    text = text.replace("[light]", "[light]\nglow = 0\nhaze_distance = 1e6\nhaze_glow = 0")
    return re.sub(r"^\[(floor|arch|pillar)\]", r"[\1]\npolish = 0", text, flags=re.MULTILINE)


def read_materials(path: Path) -> dict[str, dict[str, str]]:
    blocks = [block.strip().splitlines() for block in path.read_text().split("newmtl ")[1:]]
    return {lines[0]: dict(line.split(" ", 1) for line in lines[1:]) for lines in blocks}


def colour(folder: Path, material: dict[str, str], field: str) -> dict[str, Any]:
    factor = [float(value) for value in material[field].split()]
    if f"map_{field}" not in material:
        return {"type": "rgb", "value": factor}
    bitmap = mi.Bitmap(str(folder / material[f"map_{field}"]))
    linear = np.array(bitmap.convert(mi.Bitmap.PixelFormat.RGB, mi.Struct.Type.Float32, srgb_gamma=False))
    return {"type": "bitmap", "bitmap": mi.Bitmap(linear * np.array(factor, np.float32)), "raw": True}


def read_shapes(obj: Path) -> dict[str, Any]:
    """Mitsuba takes one material a file. Nothing is two-sided, so a face that looks outward is black."""
    text, materials = obj.read_text(), read_materials(obj.with_suffix(".mtl"))
    vectors = "".join(re.findall(r"^v.*\n", text, flags=re.MULTILINE))
    shapes = {}
    for group in text.split("\nusemtl ")[1:]:
        name = group.split("\n", 1)[0]
        if name.startswith("player"):
            continue
        material, part = materials[name], obj.with_name(f"part_{name}.obj")
        part.write_text(vectors + "".join(re.findall(r"^f .*\n", group + "\n", flags=re.MULTILINE)))
        shape: dict[str, Any] = {"type": "obj", "filename": str(part)}
        if material["illum"] == "3":
            shape["bsdf"] = {"type": "conductor", "specular_reflectance": colour(obj.parent, material, "Ks")}
        else:
            shape["bsdf"] = {"type": "diffuse", "reflectance": colour(obj.parent, material, "Kd")}
        if any(float(value) > 0 for value in material["Ke"].split()):
            # Mitsuba aims at a textured light through its UVs, which every cell repeats.
            weight = 0.0 if "map_Ke" in material else 1.0
            radiance = colour(obj.parent, material, "Ke")
            shape["emitter"] = {"type": "area", "radiance": radiance, "sampling_weight": weight}
        shapes[name] = shape
    return shapes


def trace(obj: Path, width: int, height: int, samples: int) -> Picture:
    eye, turn = np.array([X, EYE_HEIGHT, -Y]), math.radians(HEADING)
    view = mi.ScalarTransform4f().look_at(eye, eye + [math.cos(turn), 0, -math.sin(turn)], [0, 1, 0])
    film = {"type": "hdrfilm", "width": width, "height": height, "rfilter": {"type": "box"}}
    sensor = {"type": "perspective", "fov": FOV, "near_clip": 1e-3, "to_world": view, "film": film}
    integrator = {"type": "path", "max_depth": 96, "rr_depth": 12}
    scene = mi.load_dict({"type": "scene", "integrator": integrator, "sensor": sensor, **read_shapes(obj)})
    return np.array(mi.render(scene, spp=samples), np.float64)


def patches(picture: Picture) -> Picture:
    height, width, channels = picture.shape
    return np.asarray(picture.reshape(height // PATCH, PATCH, width // PATCH, PATCH, channels).mean((1, 3)))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("--theme", default="palace")
    parser.add_argument("--samples", type=int, default=48)
    parser.add_argument("--width", type=int, default=240, help=f"a multiple of {PATCH}")
    parser.add_argument("--picture", type=Path, help="write the two pictures side by side")
    arguments = parser.parse_args()
    mi.set_variant("scalar_rgb")
    width = height = arguments.width

    with tempfile.TemporaryDirectory() as name:
        folder, theme = Path(name), matte_theme(arguments.theme)
        (folder / "theme.toml").write_text(theme)
        (folder / "maze.json").write_text(json.dumps(MAZE))

        def run(command: str, output: str, flags: str = "") -> Path:
            shared = f"--maze maze.json --theme theme.toml --pose {X},{Y},{HEADING} -o {output} {flags}"
            subprocess.run([arguments.binary.resolve(), command, *shared.split()], cwd=folder, check=True)
            return folder / output

        flags = f"--no-body --depth 96 --fov {FOV} --size {width}x{height} --pass"
        drawn, names = (
            np.array(mi.Bitmap(str(run("render", f"{kind}.png", f"{flags} {kind}"))), np.float64)
            for kind in ("colour", "surface")
        )
        exposure = tomllib.loads(theme)["light"]["exposure"]
        traced = trace(run("export", "scene.obj"), width, height, arguments.samples) * exposure

    if arguments.picture:
        pair = np.hstack([drawn, np.full((height, 4, 3), 255), tone(traced) * 255])
        mi.Bitmap(pair.round().astype(np.uint8)).write(str(arguments.picture))
    # Whatever is brighter than white, the display shows as white.
    ours, theirs = patches(untone(drawn)), np.minimum(patches(traced), WHITE)
    errors = np.abs(ours - theirs).sum(2) / theirs.sum(2).clip(1e-6)
    agrees = True
    for surface, number in SURFACES.items():
        whole = patches((names[..., :1] == number).astype(np.float64))[..., 0] == 1
        median, ratio = np.median(errors[whole]), np.median(ours.sum(2)[whole] / theirs.sum(2)[whole])
        print(
            f"{arguments.theme}, {surface}: {median:.1%} in the median of {whole.sum()} patches, ×{ratio:.2f}"
        )
        agrees &= bool(whole.sum() >= 20 and median <= MOST_MEDIAN_ERROR)
    return 0 if agrees else 1


if __name__ == "__main__":
    sys.exit(main())
