"""No cell slips into another column, and no row into another row."""

import pytest

ROWS = [(79, 547, 212), (64, 848, 214), (55, 321, 146), (38, 752, 154), (41, 636, 148)]


def lines(pattern):
    return [pattern.format(i=i + 1, a=a, b=b, y=y) for i, (a, b, y) in enumerate(ROWS)]


def is_whole(table):
    return [(*x[-2:], y) for x, y in zip(table.data, table.target, strict=True)] == ROWS


@pytest.mark.parametrize(
    ("header", "end", "slipped"),
    [
        ("a,b,y,", ",", "55,1,250,146,"),
        ("a,b,y", ",", "55,1,250,146,"),
        ("a,b,y,", "", "55,1,250,146"),
        ("a,b,y,", ",", "55,1,250,146"),
        ("a,b,y,note", ",", "55,1,250,146,"),
        ("a,b,y,note", ",seen", "55,1,250,146,"),
        ("a,b,y,note,", ",,", "55,1,250,146,,"),
        ("a,b,y,note,more", ",,", "55,1,250,146,,"),
        ("a,b,y,kind,", ",old,", "55,1,250,146,new"),
    ],
)
def test_a_cell_too_many_is_an_error(read, header, end, slipped):
    body = lines("{a},{b},{y}" + end)
    assert is_whole(read([header, *body]))
    body[2] = slipped
    with pytest.raises(ValueError, match="line 4 has"):
        read([header, *body])


def test_rows_that_run_past_the_names_unevenly_are_an_error_though_padded(read):
    body = lines("{a},5,{b},25,{y}")
    body[2] = "55,321,25,146,"
    with pytest.raises(ValueError, match="line 4 has"):
        read(["a,b,y,,", *body])


def test_a_cell_too_many_in_most_rows_is_an_error(read):
    with pytest.raises(ValueError, match="line 2 has"):
        read(["a,b,y,note", "7,980,100,", *lines("{a},1,{b},{y},")])


@pytest.mark.parametrize(
    ("header", "pattern"),
    [
        ('"a" "b" "y"', '"car {i}" {a} {b} {y}'),
        ('"a" "b" "y"', '"{b}" {a} {b} {y}'),
        ('"a","b","y"', '"{b}",{a},{b},{y}'),
        ("a b y", "car{i} {a} {b} {y}"),
        ("a\tb\ty", "{b}\t{a}\t{b}\t{y}"),
        ("a,b,y,", "{a},{b},{y},{i}"),
    ],
)
def test_a_column_with_no_name_is_left_out(read, header, pattern):
    table = read([header, *lines(pattern)])
    assert is_whole(table)
    assert "has no name" in table.left_out[0]


@pytest.mark.parametrize(
    ("header", "pattern"),
    [
        ("a\tb\ty\t", "{i}\t{a}\t{b}\t{y}"),
        ("a\tb\ty", "{a}.5\t{b}\t{y}\t{i}"),
        ("a,b,y,", "{i},{a},{b},{y}"),
        ("id,b,y", "{i},1,{b},{y}"),
    ],
)
def test_an_extra_column_that_may_be_at_either_end_is_an_error(read, header, pattern):
    with pytest.raises(ValueError, match="line 2 has 4"):
        read([header, *lines(pattern)])


@pytest.mark.parametrize(
    "content",
    [
        'site,a,y\nnorth,5,7\n",3,1\n",9,4\n',
        'site,a,y\nnorth,5,7\n",NA,1\n",9,4\n',
        'a,y,site\n5,7,north\n3,1,"\n9,4,"\n',
        'a,size,y\n5,big,7\n3,"small,1\n8,big,2\n9,12",4\n',
        'site\ta\ty\nnorth\t5\t7\n"\t3\t1\n"\t9\t4\n',
    ],
)
def test_a_stray_quote_swallows_no_rows(read, content):
    with pytest.raises(ValueError, match=r"line 3 .*quote"):
        read(content)


def test_a_cell_may_span_lines_and_the_lines_stay_exact(read):
    table = read('Title\n\na,note,y\n5,"one, two\nthree, four",7\n\n3,"x\n\ny, z, w",1\n9,,4\n')
    assert (table.target.tolist(), table.lines) == ([7, 1, 4], [4, 7, 10])
