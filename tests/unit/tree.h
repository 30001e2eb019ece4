#pragma once

#include <doctest/doctest.h>

#include <string>

#include "app/allowed_paths.h"
#include "support.h"

namespace wi::test {

/// The tests in posix/ and in windows/ each define this.
void make_symbolic_link(const Path& link, const Path& target);

/// A root `ws` with `sub/file` in it, beside `outside/secret` and `ws-sibling/secret`.
struct Tree {
  Tree() {
    write_file(root / "sub/file", "inside");
    write_file(top / "outside/secret", "secret");
    write_file(top / "ws-sibling/secret", "secret");
  }

  void link(const std::string& name, const Path& target) const { make_symbolic_link(root / name, target); }

  /// Returns where `relative` leads from `top`, or the error's code if it is refused.
  std::string locate(const std::string& relative) const {
    try {
      return allowed_paths.locate(top.native() + '/' + relative).path.lexically_relative(top);
    } catch (const Error& error) {
      return error.code();
    }
  }

  TemporaryFolder folder;
  Path top = folder.path();
  Path root = top / "ws";
  AllowedPaths allowed_paths{{{root, root}}, {}};
};

}  // namespace wi::test
