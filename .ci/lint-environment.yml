# Apart from environment.yml, because beside Qt clang-tools resolves to a version without C++20.
name: throng-lint
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-tools=22.1
  - clangxx=22.1
  - shellcheck=0.11
  - ruff=0.16
  - mypy=2
