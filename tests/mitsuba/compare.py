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
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import mitsuba as mi
import numpy as np
from numpy.typing import NDArray

Picture = NDArray[np.float64]

THEMES = Path(__file__).parents[2] / "assets" / "themes"
EYE_HEIGHT = 0.95
# The game draws so many times finer than the tracer, since it leaves small parts out of a small picture.
FINER = 4
# The side of a patch, in the tracer's pixels.
PATCH = 6
FEWEST_PATCHES = 20
# A figure is dark, and lit by way of mirrors, so it takes this many times the samples to be as free of noise.
MORE_ON_FIGURES = 6


@dataclass(frozen=True)
class View:
    maze: dict[str, Any]
    # x, y and heading.
    pose: tuple[float, float, float]
    fov: float
    # Each surface that is compared, with its number in the surface pass.
    surfaces: dict[str, int]
    most_median_error: float
    has_body: bool = False
    is_figure: bool = True


def maze(cols: int, rows: int, **fields: Any) -> dict[str, Any]:
    """One room with mirrors all round, and a cell to its east in which to wall things off."""
    along = [[[col, row], [col + 1, row]] for col in range(cols - 1) for row in range(rows)]
    across = [[[col, row], [col, row + 1]] for row in range(rows - 1) for col in range(1 - row % 2, cols, 2)]
    # A set piece that is named keeps the others away.
    hidden = [{"name": "orange-tree", "cell": [cols, 0], "heading": 90}]
    header = {"format": "mirror-maze", "version": 2, "cols": cols + 1, "rows": rows, "start": [0, 0]}
    return {**header, "open": along + across, "set_pieces": hidden, **fields}


HALL = View(maze(3, 1), (0.3, 0.2, 14), 115, {"floor": 1, "ceiling": 2, "arches": 5}, 0.15, is_figure=False)
# The bake knows nothing of figures, so each stands in a room that is too large for it to darken.
TREE = [{"name": "orange-tree", "cell": [4, 0], "heading": 90}]
FIGURES = [
    View(maze(9, 2, set_pieces=TREE), (2.62, 0.72, -100), 66, {"set piece": 10}, 0.2),
    View(maze(9, 2, gate=[4, 0], keys=[[9, 0]]), (3.25, 0.72, -150), 66, {"gate": 8}, 0.2),
    View(maze(9, 2), (2.5, 0.36, -90), 66, {"player": 9}, 0.2, has_body=True),
]
# The player's own head and lantern lie nearer than this. Only mirrors show them.
BODY_DEPTH = 0.14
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


def metal(folder: Path, material: dict[str, str]) -> dict[str, Any]:
    """`Ks` is the share of its colour that it mirrors, and it scatters the rest."""
    tint = colour(folder, material, "Kd")
    shine = max(colour(folder, material, "Ks")["value"]) / max(tint["value"])
    matte = {"type": "diffuse", "reflectance": tint}
    polished = {"type": "conductor", "specular_reflectance": tint}
    return {"type": "blendbsdf", "weight": shine, "matte": matte, "polished": polished}


def coated(folder: Path, material: dict[str, str]) -> dict[str, Any]:
    """`Pc` is the share of it that lies under a clear coat."""
    tint = colour(folder, material, "Kd")
    matte = {"type": "diffuse", "reflectance": tint}
    glazed = {"type": "plastic", "diffuse_reflectance": tint}
    return {"type": "blendbsdf", "weight": float(material["Pc"]), "matte": matte, "glazed": glazed}


def read_shapes(obj: Path, has_body: bool) -> dict[str, Any]:
    """Mitsuba takes one material a file. Nothing is two-sided, so a face that looks outward is black."""
    text, materials = obj.read_text(), read_materials(obj.with_suffix(".mtl"))
    vectors = "".join(re.findall(r"^v.*\n", text, flags=re.MULTILINE))
    shapes = {}
    for group in text.split("\nusemtl ")[1:]:
        name = group.split("\n", 1)[0]
        if name.startswith("player") and not has_body:
            continue
        material, part = materials[name], obj.with_name(f"part_{name}.obj")
        part.write_text(vectors + "".join(re.findall(r"^f .*\n", group + "\n", flags=re.MULTILINE)))
        shape: dict[str, Any] = {"type": "obj", "filename": str(part)}
        if material["illum"] == "3":
            shape["bsdf"] = {"type": "conductor", "specular_reflectance": colour(obj.parent, material, "Ks")}
        elif "Pm" in material:
            shape["bsdf"] = metal(obj.parent, material)
        elif "Pc" in material:
            shape["bsdf"] = coated(obj.parent, material)
        else:
            shape["bsdf"] = {"type": "diffuse", "reflectance": colour(obj.parent, material, "Kd")}
        if "d" in material:
            shape["bsdf"] = {"type": "mask", "opacity": float(material["d"]), "material": shape["bsdf"]}
        if any(float(value) > 0 for value in material["Ke"].split()):
            # Mitsuba aims at a textured light through its UVs, which every cell repeats.
            weight = 0.0 if "map_Ke" in material else 1.0
            radiance = colour(obj.parent, material, "Ke")
            shape["emitter"] = {"type": "area", "radiance": radiance, "sampling_weight": weight}
        shapes[name] = shape
    return shapes


def trace(obj: Path, view: View, wanted: NDArray[np.bool_], samples: int) -> Picture:
    """`wanted` marks the pixels that are compared."""
    size = len(wanted)
    x, y, heading = view.pose
    eye, turn = np.array([x, EYE_HEIGHT, -y]), math.radians(heading)
    film = {"type": "hdrfilm", "width": size, "height": size, "rfilter": {"type": "box"}}
    sensor = {
        "type": "perspective",
        "fov": view.fov,
        "near_clip": BODY_DEPTH if view.has_body else 1e-3,
        "to_world": mi.ScalarTransform4f().look_at(
            eye, eye + [math.cos(turn), 0, -math.sin(turn)], [0, 1, 0]
        ),
        "film": film,
    }
    integrator = {"type": "path", "max_depth": 96, "rr_depth": 12}
    shapes = read_shapes(obj, view.has_body)
    scene = mi.load_dict({"type": "scene", "integrator": integrator, "sensor": sensor, **shapes})
    picture = np.array(mi.render(scene, spp=samples), np.float64)
    if view.is_figure:
        rows, columns = np.nonzero(wanted)
        top, left = int(rows.min()), int(columns.min())
        height, width = int(rows.max()) + 1 - top, int(columns.max()) + 1 - left
        crop = {"crop_offset_x": left, "crop_offset_y": top, "crop_width": width, "crop_height": height}
        closer = mi.load_dict({**sensor, "film": {**film, **crop}})
        finer = mi.render(scene, sensor=closer, spp=samples * MORE_ON_FIGURES)
        picture[top : top + height, left : left + width] = np.array(finer)
    return picture


def shrunk(picture: Picture, by: int) -> Picture:
    height, width, channels = picture.shape
    return np.asarray(picture.reshape(height // by, by, width // by, by, channels).mean((1, 3)))


def compare(binary: Path, name: str, view: View, size: int, samples: int) -> tuple[bool, Picture]:
    """Prints the differences. Returns whether they are small enough, and the game's picture over the tracer's."""
    with tempfile.TemporaryDirectory() as temporary:
        folder, theme = Path(temporary), matte_theme(name)
        (folder / "theme.toml").write_text(theme)
        (folder / "maze.json").write_text(json.dumps(view.maze))

        def run(command: str, output: str, flags: str = "") -> Path:
            pose = ",".join(map(str, view.pose))
            shared = f"--maze maze.json --theme theme.toml --pose {pose} -o {output} {flags}"
            subprocess.run([binary.resolve(), command, *shared.split()], cwd=folder, check=True)
            return folder / output

        body = "" if view.has_body else "--no-body"
        flags = f"{body} --depth 96 --fov {view.fov} --size {size * FINER}x{size * FINER} --pass"
        codes, names = (
            np.array(mi.Bitmap(str(run("render", f"{kind}.png", f"{flags} {kind}"))), np.float64)
            for kind in ("colour", "surface")
        )
        exposure = tomllib.loads(theme)["light"]["exposure"]
        # Each surface's patches are those that it fills.
        patches = {
            surface: shrunk((names[..., :1] == number).astype(np.float64), PATCH * FINER)[..., 0] == 1
            for surface, number in view.surfaces.items()
        }
        wanted = np.logical_or.reduce(list(patches.values())).repeat(PATCH, 0).repeat(PATCH, 1)
        traced = trace(run("export", "scene.obj"), view, wanted, samples) * exposure

    drawn = shrunk(untone(codes), FINER)
    # Whatever is brighter than white, the display shows as white.
    ours, theirs = shrunk(drawn, PATCH), np.minimum(shrunk(traced, PATCH), WHITE)
    errors = np.abs(ours - theirs).sum(2) / theirs.sum(2).clip(1e-6)
    agrees = True
    for surface, whole in patches.items():
        median, ratio = np.median(errors[whole]), np.median(ours.sum(2)[whole] / theirs.sum(2)[whole])
        print(f"{name}, {surface}: {median:.1%} in the median of {whole.sum()} patches, ×{ratio:.2f}")
        agrees &= bool(whole.sum() >= FEWEST_PATCHES and median <= view.most_median_error)
    return agrees, tone(np.vstack([drawn, traced]))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("--theme", default="palace")
    parser.add_argument("--samples", type=int, default=96)
    parser.add_argument("--width", type=int, default=180, help=f"of each view; a multiple of {PATCH}")
    parser.add_argument("--picture", type=Path, help="write the game's views over the tracer's")
    arguments = parser.parse_args()
    mi.set_variant("scalar_rgb")
    views = [HALL, *FIGURES] if arguments.theme == "palace" else [HALL]
    results = [
        compare(arguments.binary, arguments.theme, view, arguments.width, arguments.samples) for view in views
    ]
    if arguments.picture:
        sheet = np.hstack([picture for _, picture in results]) * 255
        mi.Bitmap(sheet.round().astype(np.uint8)).write(str(arguments.picture))
    return 0 if all(agrees for agrees, _ in results) else 1


if __name__ == "__main__":
    sys.exit(main())
