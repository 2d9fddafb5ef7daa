"""Which edits of a source file count, language by language."""

import pytest
from support import REPOSITORY

from fhe_assay.provision.comments import without_comments
from fhe_assay.system.files import value_digest

ALIKE = [
    ("a.py", "x = f(1,2)", '"""Doc."""\n\n# why\nx = f(\n    1,\n    2,  # two\n)\n'),
    ("a.py", "def f():\n  'old'\n  return 'a' 'b'", 'def f():\n    """New."""\n    return "ab"'),
    ("a.c", "int f(int a){return a+1;}", "/* f */\nint f(int a) {\n  return a + 1;  // it's\n}\n"),
    ("a.c", '#include "a.h"\n#define N 1\n', '#include "a.h"  // why\n\n#define N \\\n   1\n'),
    (
        "a.cpp",
        "int n = 1'000; // a'\nchar q = '\"';",
        "int n = 1'000; // b'\r\nchar q = '\"'; // c",
    ),
    ("a.go", "package a\nvar x = 1\n", "// Package a.\npackage a\n\n/* x */\nvar x = 1 // one\n"),
    ("a.rs", "fn f<'a>(x: &'a u8) {}", "//! Crate.\n/// It's f.\nfn f<'a>(\n  x: &'a u8\n) {}\n"),
    ("a.sv", "// old\nassign a = 8'h1; /* x */\n", "// new\nassign a  =  8'h1;\n\n"),
    ("CMakeLists.txt", "project(a)\nset(A ${B})", "# It's a.\nproject(a)\n\nset(A ${B})  # why\n"),
    ("a.sh", "#!/bin/sh\nrun 'a'\n", "#!/bin/sh\n# Don't.\n\nrun 'a'\n"),
    ("Makefile", "a:\n\tcc a.c\n", "# Builds a.\n\na:\n\tcc a.c\n"),
    ("a.toml", "[a]\nb=[1,2]", "# why\n[a]\nb = [\n  1,\n  2,\n]\n"),
    ("a.yaml", "a: [1, 2]", "# why\na:\n  - 1  # one\n  - 2\n"),
]
DIFFERENT = [
    ("a.py", "x = 1", "x = 1.0"),
    ("a.py", "x = 1", "x = True"),
    ("a.py", "x = '# a'", "x = '# b'"),
    ("a.py", "x = f'{a:3}'", "x = f'{a:4}'"),
    ("a.py", "x = a[1:]", "x = a[:1]"),
    ("a.py", "if a:\n  b()\n  c()", "if a:\n  b()\nc()"),
    ("a.py", "'1'\nn = int(__doc__)", "'2'\nn = int(__doc__)"),
    ("a.py", "#!/bin/python\nx = 1", "#!/bin/python -O\nx = 1"),
    ("a.py", "print 1 # a", "print 1 # b"),
    ("a.c", 'char *s = "// a";', 'char *s = "// b";'),
    ("a.c", 'char *s = "\\" /* a */";', 'char *s = "\\" /* b */";'),
    ("a.c", "int x = a + ++b;", "int x = a++ + b;"),
    ("a.c", "int a/**/b;", "int ab;"),
    ("a.c", "#define F(x) x", "#define F (x) x"),
    ("a.c", "#define A 1\n+ 2", "#define A 1 + 2"),
    ("a.c", '#define A "a  b"', '#define A "a b"'),
    ("a.c", "/**/ #define A 1\n+ 2", "/**/ #define A 1 + 2"),
    ("a.c", "#pragma unroll 2\n", "#pragma unroll 4\n"),
    ("a.c", "// a \\\nx = 1;", "// a\nx = 1;"),
    ("a.c", "#include <a//b.h>", "#include <a//c.h>"),
    ("a.c", "int seed = __LINE__;", "\nint seed = __LINE__;"),
    ("a.cpp", 'auto s = R"(" // a\n)";', 'auto s = R"(" // b\n)";'),
    ("a.cpp", 'auto s = R"x()" // a\n)x";', 'auto s = R"x()" // b\n)x";'),
    ("a.go", "//go:build amd64\npackage a", "//go:build arm64\npackage a"),
    ("a.go", "//go:noinline\nfunc f() {}", "func f() {}"),
    ("a.go", '// #define N 1\nimport "C"', '// #define N 2\nimport "C"'),
    ("a.go", "return\nf()", "return f()"),
    ("a.go", "return /*\n*/ f()", "return /* */ f()"),
    ("a.go", "s := `\n// a\n`", "s := `\n// b\n`"),
    ("a.rs", 'let s = "\n// a\n";', 'let s = "\n// b\n";'),
    ("a.rs", 'let s = r#"" // a\n"#;', 'let s = r#"" // b\n"#;'),
    ("a.rs", 'let s = r"\\"; let t = "// a";', 'let s = r"\\"; let t = "// b";'),
    ("a.rs", "/* /* */ // */ f(1);", "/* /* */ // */ f(2);"),
    ("a.rs", "#[inline]\nfn f() {}", "fn f() {}"),
    ("a.sv", '(* ram_style = "block" *) reg a;', '(* ram_style = "logic" *) reg a;'),
    ("a.sv", "case (a) // synthesis full_case", "case (a) // all"),
    ("a.sv", "reg a /*verilator public*/;", "reg a;"),
    ("a.sv", "assign a = b;", "// one line down\nassign a = b;"),
    ("a.sv", "`define F(x) x", "`define F (x) x"),
    ("CMakeLists.txt", 'set(A "\n# a\n")', 'set(A "\n# b\n")'),
    ("CMakeLists.txt", "set(A [[\n# a\n]])", "set(A [[\n# b\n]])"),
    ("CMakeLists.txt", "#[[\nset(A 1)\n# ]]", "# [[\nset(A 1)\n# ]]"),
    ("a.sh", "#!/bin/sh\nrun", "#!/bin/bash\nrun"),
    ("a.sh", "cat <<E\n# a\nE", "cat <<E\n# b\nE"),
    ("a.sh", "run 'x # a'", "run 'x # b'"),
    ("a.sh", "run \\\n\nfast", "run \\\nfast"),
    ("a.sh", "#SBATCH -c 1\nrun", "#SBATCH -c 2\nrun"),
    ("Makefile", "A = 1 # a", "A = 1"),
    ("Makefile", "# a \\\nA = 1", "# a\nA = 1"),
    ("a.toml", 'a = "# a"', 'a = "# b"'),
    ("a.yaml", "a: no", "a: 'no'"),
    ("a.yaml", "a: |\n  # a\n", "a: |\n  # b\n"),
    ("a.csv", "# a\n1", "# b\n1"),
]


def meaning(name, text):
    return without_comments(name, text.encode()) or text


@pytest.mark.parametrize(("name", "one", "other"), ALIKE)
def test_comments_and_layout_do_not_count(name, one, other):
    assert meaning(name, one) == meaning(name, other)


@pytest.mark.parametrize(("name", "one", "other"), DIFFERENT)
def test_what_may_act_counts(name, one, other):
    assert meaning(name, one) != meaning(name, other)


def test_python_reads_the_same_under_every_version():
    source = (REPOSITORY / "tests/identity/syntax.txt").read_bytes()
    assert value_digest(without_comments("a.py", source)) == "a834f2d70dcbe710"
