"""The build script names the commit and checks the model. The Makefile serves OpenBench."""

import json
import os
import shutil
import subprocess
import tarfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
HASH = "0123456789abcdef0123456789abcdef01234567"
HABITS = "src/skill/habits/weights.rs"


def output(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


def git(folder, *args):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    return output("git", *identity, *args, cwd=folder).strip()


def crc_library():
    """The flags that give rustc the build script's one dependency."""
    command = ["cargo", "build", "--locked", "--package=crc32fast", "--message-format=json"]
    messages = map(json.loads, output(*command, cwd=ROOT).splitlines())
    libraries = [name for it in messages for name in it.get("filenames", []) if ".rlib" in name]
    return f"--extern=crc32fast={libraries[-1]}", f"-L{Path(libraries[0]).parent}"


def compile_script(source, folder):
    """Returns a function that runs the build script on a tree."""
    program = folder / "build-script"
    output("rustc", "--edition=2024", *crc_library(), source, "-o", program)

    def run(tree, profile="release"):
        cargo = {"CARGO_MANIFEST_DIR": str(tree), "CARGO_PKG_VERSION": "1.2.3", "PROFILE": profile}
        lines = output(program, env=os.environ | cargo).splitlines()
        if errors := [line for line in lines if line.startswith("cargo::error") and HABITS in line]:
            raise ValueError(errors)
        watched = [line.split("=", 1)[1] for line in lines if "rerun-if-changed" in line]
        watched.remove(HABITS)
        return lines[-1].removeprefix("cargo::rustc-env=ROOKLING_VERSION="), watched

    return run


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    return compile_script(ROOT / "scripts/build.rs", tmp_path_factory.mktemp("build"))


@pytest.fixture
def checkout(tmp_path):
    tree = tmp_path / "checkout"
    for name in [".gitattributes", "scripts/build.rs", "src/main.rs", HABITS]:
        (tree / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, tree / name)
    for command in [["init"], ["add", "."], ["commit", "-m", "Start"]]:
        git(tree, *command)
    return tree


def test_a_release_build_names_its_commit_and_any_change(build, checkout):
    commit = git(checkout, "rev-parse", "HEAD")[:7]
    assert build(checkout) == (f"1.2.3 ({commit})", [".git/HEAD", ".git/logs/HEAD", "src"])
    (checkout / "src/main.rs").write_text("")
    assert build(checkout)[0] == f"1.2.3 ({commit}, modified)"


def test_no_commit_rebuilds_a_debug_build(build, checkout):
    assert build(checkout, "debug") == ("1.2.3", [])


def test_a_package_names_its_own_commit_and_not_that_of_a_checkout_around_it(build, checkout):
    package = shutil.copytree(checkout / "src", checkout / "package/src").parent
    assert build(package) == ("1.2.3", [])
    (package / ".cargo_vcs_info.json").write_text(f'{{"git": {{"sha1": "{HASH}"}}}}')
    assert build(package) == ("1.2.3 (0123456)", [])


def test_a_damaged_model_fails_the_build_and_other_line_endings_do_not(build, checkout):
    model = (checkout / HABITS).read_bytes()
    (checkout / HABITS).write_bytes(model.replace(b"\n", b"\r\n"))
    assert build(checkout, "debug") == ("1.2.3", [])
    for damaged in b"", model[:-100], model[:5000] + b"!" + model[5001:]:
        (checkout / HABITS).write_bytes(damaged)
        with pytest.raises(ValueError, match="is damaged"):
            build(checkout)


def test_an_archive_names_its_commit(checkout, tmp_path):
    git(checkout, "archive", "--output", tmp_path / "source.tar", "HEAD")
    with tarfile.open(tmp_path / "source.tar") as archive:
        for name in "scripts/build.rs", HABITS:
            (tmp_path / name).parent.mkdir(parents=True)
            (tmp_path / name).write_bytes(archive.extractfile(name).read())
    version, _ = compile_script(tmp_path / "scripts/build.rs", tmp_path)(tmp_path)
    assert version == f"1.2.3 ({git(checkout, 'rev-parse', 'HEAD')[:7]})"


@pytest.mark.parametrize(
    ("words", "tunes"), [([], False), (["TUNE=no"], False), (["TUNE=yes"], True)]
)
def test_make_builds_for_tuning_only_on_request(words, tunes):
    commands = output("make", "--dry-run", "EXE=name", *words, cwd=ROOT).splitlines()
    cargo = [command for command in commands if command.startswith("cargo")]
    assert ["--features tune" in command for command in cargo] == [tunes, tunes]


def test_one_package_has_binaries_so_an_install_from_git_needs_no_name():
    def has_binary(manifest):
        flags = ["--no-deps", "--offline", "--format-version=1", f"--manifest-path={manifest}"]
        (package,) = json.loads(output("cargo", "metadata", *flags))["packages"]
        return any("bin" in target["kind"] for target in package["targets"])

    manifests = [ROOT / "Cargo.toml", *ROOT.glob("tests/**/Cargo.toml")]
    assert len(manifests) > 1
    assert list(filter(has_binary, manifests)) == [ROOT / "Cargo.toml"]
