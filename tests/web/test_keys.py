import pytest

from cardwright.errors import InputError
from cardwright.web.keys import HostKey


def test_a_key_in_the_first_format_is_read(tmp_path):
    (tmp_path / "host.key").write_text('format = 1\nkey = "abcdefghijklmnopqrstuv"\n')
    assert HostKey(tmp_path).secret == "abcdefghijklmnopqrstuv"


@pytest.mark.parametrize("content", ["", 'key = ""', 'key = "short"', "\0\0"])
def test_a_damaged_key_lets_nobody_in_until_it_is_replaced(tmp_path, content):
    (tmp_path / "host.key").write_text(content)
    with pytest.raises(InputError, match=r"host\.key"):
        HostKey(tmp_path)
    assert HostKey(tmp_path, fresh=True).secret == HostKey(tmp_path).secret
