#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace wi {

/// One way to write a model's name, in lower case.
struct ModelSpelling {
  std::string name;
  /// True if the name as logged was that of a regional Bedrock endpoint, and this spelling no longer says so.
  bool has_lost_region = false;
};

/// Returns the name as logged, and then with one more decoration removed each time: "[1m]", "vendor/", the
/// parts that Bedrock and Vertex add, "-thinking", "-latest" and a date. All of them name the same model.
std::vector<ModelSpelling> spellings_of(std::string_view model);

/// True if `name` is one of `patterns`, or matches one as a glob.
bool matches_model(std::span<const std::string> patterns, const std::string& name);

template <typename Row>
struct ModelMatch {
  const Row* row = nullptr;  ///< It is null if no row matches.
  const ModelSpelling* spelling = nullptr;
};

/// Finds the first row that matches the fullest spelling that any row matches. Each row has `patterns`.
template <typename Row>
ModelMatch<Row> find_model(const std::vector<Row>& table, std::span<const ModelSpelling> spellings) {
  for (const ModelSpelling& spelling : spellings) {
    const auto row = std::ranges::find_if(
        table, [&](const Row& each) { return matches_model(each.patterns, spelling.name); });
    if (row != table.end()) return {&*row, &spelling};
  }
  return {};
}

}  // namespace wi
