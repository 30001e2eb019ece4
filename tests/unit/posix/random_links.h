#pragma once

#include <rapidcheck.h>

#include <string>

#include "tree.h"

/// These generators work only inside a RapidCheck property.
namespace wi::test {

inline std::string random_path(const std::string& start) {
  const auto name =
      rc::gen::element<std::string>("..", "..", ".", "", "sub", "file", "ws", "outside", "a", "b", "c");
  std::string path = start;
  for (int i = *rc::gen::resize(100, rc::gen::inRange(1, 5)); i > 0; --i) path += '/' + *name;
  return path;
}

inline void add_random_links(const Tree& tree) {
  for (const char* name : {"a", "b", "sub/c", "../outside/a"}) {
    tree.link(name, random_path(*rc::gen::element<std::string>(".", "..", tree.root, tree.top)));
  }
}

}  // namespace wi::test
