from tests.runs.lab import PASSES


def test_check_prints_annotations_from_the_repositorys_root(lab):
    lab.patch.setenv("GITHUB_WORKSPACE", str(lab.folder.parent))
    lab.write("a,b.md", f"@include 100%.md\n\n1. {PASSES}\n")
    ran = lab.sayso("check", "a,b.md", "--format", "github")
    head, _, message = ran.out.removeprefix("::").partition("::")
    assert ran.code == 1
    assert head.startswith(f"error file={lab.folder.name}/a%2Cb.md,line=1,endLine=1,col=")
    assert head.endswith(",title=include-missing")
    assert ("100%25.md" in message, message.count("\n")) == (True, 1)


def test_annotations_and_json_do_not_mix(lab):
    assert lab.sayso("check", lab.test("a", PASSES), "--format", "github", "--json").code == 2
