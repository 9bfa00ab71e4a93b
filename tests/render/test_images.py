"""Images as authors' tools and file systems leave them."""

from tests.command import theorylab, write_files
from tests.pages import dead_links, page

SIZES = {
    'viewBox="0 0 4 2"': {"style": "width:100%;aspect-ratio:2"},
    'width="100%" height="100%" viewBox="0,0,1,4"': {"style": "width:100%;aspect-ratio:0.25"},
    'width="80" viewBox="0 0 4 2"': {"width": "80", "height": "40"},
    'height="1in" viewBox="0 0 4 2"': {"width": "192", "height": "96"},
    'stroke-width="2" width="72pt" height="36pt"': {"width": "96", "height": "48"},
    'width="2em" viewBox="0 0 4 2"': {},
    'viewBox="0 0 4 0"': {},
}


def svg(attributes):
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {attributes}><rect width="3" height="1"/></svg>'
    )


def test_an_svg_gets_its_own_size_and_not_that_of_a_shape_in_it(tmp_path):
    files = {f"{n}.svg": svg(attributes) for n, attributes in enumerate(SIZES)}
    text = "".join(f"![]({name})\n\n" for name in files) + '<img src="0.svg" width="50">'
    theorylab("build", write_files(tmp_path / "c", files | {"a.md": text}), cwd=tmp_path)
    images = page(tmp_path / "site/en/a.html").select("article img")
    found = [{x: y for x, y in image.attrs.items() if x not in ("src", "alt")} for image in images]
    assert found == [*SIZES.values(), {"width": "50", "height": "25"}]


def test_a_name_in_another_letter_case_is_found_on_every_system(tmp_path):
    files = {"a.md": "![](img/plot.svg) and [b](B.md)", "b.md": "b", "Img/Plot.SVG": svg("")}
    finished = theorylab("build", write_files(tmp_path / "c", files), cwd=tmp_path)
    assert (
        "a.md:1: warning: there is no 'img/plot.svg', so 'Img/Plot.SVG' is used" in finished.stderr
    )
    assert page(tmp_path / "site/en/a.html").select("article img, article a[href$='b.html']")[1]
    assert dead_links(tmp_path / "site/en/a.html") == []
