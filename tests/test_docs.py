import re

import pytest
from glengine.demos import ASSETS
from helpers import ROOT

import glengine as ge

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLES = {
    page.name: "\n".join(blocks)
    for page in PAGES
    if (blocks := re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.S))
}


@pytest.mark.parametrize("page", EXAMPLES)
def test_the_examples_run(page, monkeypatch):
    def run_briefly(stage, title):
        stage.advance(0.1)
        assert ge.snapshot(stage).size == stage.size

    monkeypatch.chdir(ASSETS)
    monkeypatch.setitem(vars(ge), "run", run_briefly)
    exec(EXAMPLES[page], {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    links = re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
