"""The user's own files: getting them in, following them, and taking them along."""

import base64
import io
import subprocess
import sys
import zipfile

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.studio.design import button, drawn, enter, holds, opened, yaml_of
from tileart.config.examples import examples
from tileart.geometry.masks import named_mask


def png(shape):
    Image.fromarray(~named_mask(shape).shape).resize((60, 60)).save(file := io.BytesIO(), "png")
    return file.getvalue()


def sent(studio, name, data, path="uploads/a.yaml"):
    return studio.ask("files/add", path=path, name=name, data=base64.b64encode(data).decode())


def test_a_mask_is_chosen_dropped_listed_and_followed(visit, studio, browser):
    home = studio.folder / f"masks-{browser.browser_type.name}"
    page, _, picture = opened(visit, studio, f"{home.name}/masked.yaml", "seed: 1\ngrid: {columns: 12, mask: ring}\n")
    control = page.locator('[data-setting="grid.mask.image"]')
    button(page, "Picture").click()
    expect(control.locator("input").first).to_have_value("")
    control.locator("[type=file]").set_input_files({"name": "star.png", "mimeType": "image/png", "buffer": png("star")})
    holds(page, "mask: star.png")
    star = drawn(page)
    (home / "star.png").write_bytes(png("circle"))
    expect(picture).not_to_have_attribute("src", star)
    (home / "star.png").unlink()
    expect(page.locator("#design-fault")).to_contain_text(f"{home.name}/star.png")
    (home / "star.png").write_bytes(png("star"))
    expect(picture).to_have_attribute("src", star)

    control.locator(".file").evaluate(
        """(target, bytes) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([new Uint8Array(bytes)], "my heart.png"));
            target.dispatchEvent(Object.assign(new Event("drop"), { dataTransfer }));
        }""",
        list(png("heart")),
    )
    holds(page, "mask: my heart.png")
    control.get_by_label("Files in this folder").select_option("star.png")
    holds(page, "mask: star.png")
    button(page, "Words").click()
    enter(page.locator("#design-grid-mask-text"), "O")
    expect(yaml_of(page)).to_have_value("seed: 1\ngrid: {columns: 12, mask: {text: O}}\n")


def test_a_file_that_comes_in_replaces_none_and_stays_in_the_folder(studio):
    names = [sent(studio, "one.png", data)["result"]["name"] for data in (b"first", b"second", b"first")]
    assert names == ["one.png", "one-2.png", "one.png"]
    for name in ("../../up.png", "C:\\Users\\me\\up.png", ".up.png"):
        assert sent(studio, name, b"up")["result"]["name"] == "up.png"
    assert "cannot use" in sent(studio, "run.py", b"")["error"]["cause"]
    assert "outside" in sent(studio, "out.png", b"", path="../a.yaml")["error"]["cause"]
    assert sorted(path.name for path in (studio.folder / "uploads").iterdir()) == ["one-2.png", "one.png", "up.png"]
    photograph = np.random.default_rng(1).bytes(5 * 2**20)
    assert "result" in sent(studio, "photo.jpg", photograph, path="large/a.yaml")
    assert (studio.folder / "large/photo.jpg").read_bytes() == photograph


@pytest.mark.parametrize("style", ["pipes", "stars"])
def test_both_built_in_typefaces_may_be_read(studio, style):
    text = f"style: {style}\ngrid: 4\nproduct: {{title: Fez}}\n"
    assert "result" in studio.ask("design/preview", text=text, path="titled.yaml")


def test_an_unsaved_example_finds_the_users_files_beside_its_own(studio):
    sent(studio, "mine.png", png("star"), path="mixed/a.yaml")
    text = "grid: {columns: 12, mask: mine.png}\ngenerator: {density: assets/moon.png}\n"
    assert "result" in studio.ask("design/preview", text=text, path="mixed/a.yaml")
    missing = studio.ask("design/preview", text=text.replace("mine", "lost"), path="mixed/a.yaml")
    assert str(studio.folder.resolve() / "mixed") in missing["error"]["cause"]


@pytest.mark.slow
@pytest.mark.parametrize("mask", ["shape.png", "../packed.png"])
def test_a_downloaded_config_works_with_the_files_that_it_comes_with(studio, tmp_path, mask):
    sent(studio, "shape.png", png("star"), path="packed/a.yaml")
    sent(studio, "packed.png", png("star"), path="a.yaml")
    text = f"tileset: assets/countryside.yaml\ngrid: {{columns: 8, mask: {mask}}}\noutput: svg\n"
    answer = studio.ask("design/download", text=text, path="packed/a.yaml", format="yaml")["result"]
    zipfile.ZipFile(io.BytesIO(base64.b64decode(answer["data"]))).extractall(tmp_path)
    subprocess.run([sys.executable, "-m", "tileart", "check", next(tmp_path.rglob("a.yaml"))], check=True)


def test_every_example_is_behind_one_of_the_opening_choices(studio):
    purposes = {one["name"]: one["purpose"] for one in studio.ask("design/catalogue")["result"]["examples"]}
    assert purposes.keys() == examples().keys()
    leading = {"truchet": "print", "handout": "mazes", "maze-book": "book", "wall": "tiles", "puzzle-kit": "puzzle"}
    assert leading.items() <= purposes.items()
