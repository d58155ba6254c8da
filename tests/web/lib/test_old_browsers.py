import re
from pathlib import Path

from django.conf import settings


def test_no_style_has_a_range_query_which_needs_safari_16_4():
    styles = list(Path(settings.STATICFILES_DIRS[0]).glob("css/**/*.css"))
    ranges = re.compile(r"@(?:media|container)[^{]*[<>][^{]*")
    assert styles and [found for path in styles for found in ranges.findall(path.read_text())] == []


def test_no_style_nests_a_rule_which_needs_safari_16_5():
    nested = re.compile(r";\s*[^\s{};][^{};]*\{")
    for path in Path(settings.STATICFILES_DIRS[0]).glob("css/**/*.css"):
        assert nested.findall(re.sub(r"/\*.*?\*/", "", path.read_text(), flags=re.S)) == [], path
