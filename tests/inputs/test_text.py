"""Delimited text as people, Windows and spreadsheets save it."""

import random

import pytest

from inputs.looking import HEADER, Project, read, readings, write

GOOD = "n,007,2024-01-15,post"
ROW = ("n", "007", "2024-01-15", "post")
SAVED = {
    "plain": f"{HEADER}\n{GOOD}\n",
    "bom-crlf": f"\ufeff{HEADER}\r\n{GOOD}\r\n",
    "bom-quoted": f'\ufeff"network_id",user_id,ts,type\n{GOOD}\n',
    "mixed-ends": f"{HEADER}\r\n\r\n{GOOD}\n\r\n",
    "cr": f"{HEADER}\r{GOOD}",
    "semicolons": "sep=;\nnetwork_id;user_id;occurred_at;event_type\nn;007;2024-01-15;post\n",
    "tabs": "event_type\toccurred_at\tuser_id\tnetwork_id\npost\t2024-01-15\t007\tn\n",
    "title": f'Export of "events\nMade by,someone\n\n{HEADER}\n\n{GOOD}\n  \n\n',
    "quoted-title": f'"Export of\nevents",,,\r\n,,,\r\n{HEADER}\r\n{GOOD}\r\n',
    "title-of-names": f"Network,User,Date\n\n{HEADER}\n{GOOD}\n",
    "words": f'"Network ID", User Id ,occurredAt,EVENT TYPE,\n{GOOD},\n',
    "synonyms": "community|author|created_at|action|id\nn|007|2024-01-15|post|1\n",
    "quotes": f'{HEADER},"it\'s, a ""note"""\n"n","007","2024-01-15","post","a,\nb"\n',
    "wrapped-header": f'"Network\nID",user_id,ts,type,"a\nnote"\r\n{GOOD},x\r\n',
    "totals": f"{HEADER}\n{GOOD}\n\nTotal,7,,\n",
    "notes": f'{HEADER}\n{GOOD}\n\n"Exported on 1 May, 2024"\nConfidential\n',
    "short-totals": f"{HEADER}\r\n{GOOD}\r\nGrand total: 1\r\n(1 row)\r\n\r\n",
}


@pytest.mark.parametrize("way", SAVED)
def test_every_way_of_saving_gives_the_same_row(tmp_path, way):
    (tmp_path / "e.CSV").write_bytes(SAVED[way].encode())

    assert read(tmp_path / "e.CSV") == [ROW]


@pytest.mark.parametrize("way", ["plain", "bom-crlf", "title-of-names"])
def test_clean_text_is_left_to_duckdb(tmp_path, way):
    (tmp_path / "e.csv").write_bytes(SAVED[way].encode())

    assert Project().look(tmp_path / "e.csv")[0]["path"] == f"'{tmp_path}/e.csv'"


def test_any_mix_of_line_ends_gives_the_same_rows(tmp_path, monkeypatch):
    monkeypatch.setattr("ebb.inputs.text.BLOCK", 16)
    chance = random.Random(1)
    project = Project()
    for trial in range(20):
        usual, other = chance.sample(["\n", "\r\n", "\r"], 2)
        lines = [HEADER, *[GOOD] * 20]
        text = "".join(line + (other if chance.random() < 0.05 else usual) for line in lines)
        (tmp_path / f"{trial}.csv").write_bytes(text.encode())

        assert project.read(tmp_path / f"{trial}.csv") == [ROW] * 20


@pytest.mark.parametrize("encoding", ["windows-1252", "utf-16", "utf-16-be", "utf-32", "mac-roman", "gb18030"])
def test_any_encoding_can_be_declared(tmp_path, encoding):
    path = write(tmp_path / "e.csv", HEADER, "Köln,“Zoë” €,2024-01-15,post", encoding=encoding)

    assert read(path, encoding=encoding) == [("Köln", "“Zoë” €", "2024-01-15", "post")]
    with pytest.raises(ValueError, match="ebb_events_encoding"):
        read(path)


def test_a_stray_nul_is_no_sign_of_another_encoding(tmp_path):
    assert read(write(tmp_path / "e.csv", HEADER, "n\0,007,2024-01-15,post"), select="user_id") == [("007",)]


def test_an_unknown_encoding_is_refused(tmp_path):
    with pytest.raises(ValueError, match="ebb_events_encoding is 'hex'"):
        read(write(tmp_path / "e.csv", HEADER), encoding="hex")


def test_names_can_be_declared_and_stay_text(tmp_path):
    path = write(tmp_path / "e.txt", "wo:wer's {{ id }} $files:wann:count", "n:007:2024-01-15:x")
    columns = {"network_id": "wo", "user_id": "wer's {{ id }} $files", "occurred_at": "WANN", "event_count": None}

    assert read(path, columns=columns, delimiter=":") == [ROW[:3]]


def test_a_title_that_names_the_only_required_column_is_no_header(tmp_path):
    path = write(tmp_path / "s.csv", "Customer,ACME", "", "msisdn,plan,city", "1,a,b", "2,a,b")

    assert read(path, input="subscribers") == [("1",), ("2",)]


def test_rows_of_a_network_called_total_stay(tmp_path):
    events = write(tmp_path / "e.csv", f"{HEADER},note", "Total,1,1705276800,,", "Total,2,1705276800,,")
    networks = write(tmp_path / "n.csv", "id,name,segment", "a,A,", "Total,Total SA,")

    assert read(events, select="user_id") == [("1",), ("2",)]
    assert read(networks, input="networks", select="network_id") == [("Total",), ("a",)]


@pytest.mark.parametrize("header", [[], ["user_id;time;type;network_id"]])
def test_columns_can_be_named_by_position(tmp_path, header):
    path = write(tmp_path / "e.csv", *header, "007;2024-01-15;post;n", "007;2024-01-15;post;n")

    assert read(path, columns={"network_id": 4, "user_id": 1, "occurred_at": 2, "event_type": 3}) == [ROW] * 2


@pytest.mark.parametrize(
    ("input", "lines", "words"),
    [
        ("events", ["n,alice,2024-01-15,post"], "{network_id: 1, user_id: 2, occurred_at: 3}"),
        ("events", ["community,alice,2024-01-15,event"], "no header"),
        ("excluded", ["alice", "user", "bob"], "{id: 1}"),
        ("subscribers", ["alice,segment", "bob,gold"], "no header"),
        ("events", [HEADER, GOOD, "n,alice,2024-01-15,post,extra"], "line 3, which has more fields"),
        ("events", [HEADER, GOOD, "n,alice\r", GOOD], r"e.csv\) cannot be read at line 3, which has fewer fields"),
        ("events", [f"{HEADER},note", 'n,alice,2024-01-15,post,"open', f"{GOOD},x"], "line 2, which has a stray quote"),
        ("events", ["Title", "network_id;who;ts;type"], "no column user_id. Its columns are: network_id, who,"),
        ("events", ["wo,wer,wann", "n,alice,2024-01-15"], "Its columns are: wo, wer, wann. .* ebb_events_columns"),
        ("events", ["network_id,author,member,ts"], "could be user_id: member, author"),
        ("events", ["network_id,user_id,date,time", "n,alice,2024-01-15,2024-01-16 10:00"], "could be occurred_at"),
        ("events", [HEADER, "n,alice,45306.5,post"], "ambiguous dates in occurred_at, such as 45306.5.* spreadsheet"),
        ("events", [HEADER, GOOD, "alice"], "line 3, which has fewer fields"),
        ("events", [], "is empty"),
    ],
)
def test_a_file_in_doubt_is_refused_without_showing_an_id(tmp_path, input, lines, words):
    with pytest.raises(ValueError, match=f"^ebb: The {input} input .*{words}") as refused:
        read(write(tmp_path / "e.csv", *lines), input=input)

    assert "alice" not in str(refused.value)


@pytest.mark.parametrize(
    ("header", "row", "joined"),
    [
        ("date,time", "31/01/2024,10:00:00", "31/01/2024 10:00:00"),
        ("Call Time,Call Date", "9:05 PM,2024-01-31 00:00:00", "2024-01-31 9:05 PM"),
        ("date,time", "20240131,2105", "20240131"),
    ],
)
def test_a_date_beside_a_time_is_one_column(tmp_path, header, row, joined):
    path = write(tmp_path / "c.csv", f"from,to,{header}", f"a,b,{row}")

    assert read(path, input="calls") == [("a", "b", joined)]


def test_a_file_takes_the_date_order_of_its_like_only_if_they_agree(tmp_path):
    write(tmp_path / "open.csv", HEADER, "n,u,03/04/2024,post")
    write(tmp_path / "late.csv", HEADER, *["n,u,03/04/2024,post"] * 2000, "n,u,30/04/2024,post")
    write(tmp_path / "other.csv", "network,user,date", "n,u,03/04/2024")
    write(tmp_path / "compact.csv", "network,user,ts", "n,u,20240403")
    expected = {"open.csv": "day_first", "late.csv": "day_first", "other.csv": None, "compact.csv": "%Y%m%d"}
    assert readings(tmp_path, column="occurred_at", field="format") == expected

    write(tmp_path / "us.csv", HEADER, "n,u,04/30/2024,post")
    expected |= {"us.csv": "month_first", "open.csv": None}
    assert readings(tmp_path, column="occurred_at", field="format") == expected


def test_each_layout_has_its_own_decimal_mark(tmp_path):
    write(tmp_path / "de.csv", "from;to;date;duration", "a;z;2024-01-01;1.234", "a;z;2024-01-01;12,5")
    write(tmp_path / "us.csv", "from,to,date,duration", 'a,z,2024-01-01,"1,234"', "a,z,2024-01-01,12.5")
    write(tmp_path / "open.csv", "from;to;date;seconds", "a;z;2024-01-01;1.234")

    marks = readings(tmp_path, input="calls", column="duration_seconds", field="mark")

    assert marks == {"de.csv": "comma", "us.csv": "point", "open.csv": None}


def test_attributes_are_further_columns(tmp_path):
    path = write(tmp_path / "s.csv", "id;Segment;Contract end;fee", "1;gold;30.04.2024;9,5")
    roster = {"input": "subscribers", "attributes": ["segment", "contract_end", "fee"]}

    assert read(path, **roster) == [("1", "gold", "gold", "30.04.2024", "9,5")]
    assert readings(path, column="attribute_2", field="format", **roster) == {"s.csv": "day_first"}
    assert readings(path, column="attribute_3", field="mark", **roster) == {"s.csv": "comma"}
    with pytest.raises(ValueError, match=r"no column age.*ebb_subscriber_attributes"):
        read(path, input="subscribers", attributes=["age"])
