#pragma once

#include <set>
#include <string>
#include <vector>

#include "features/checkpoints/document.h"

namespace wi::checkpoints {

/// What we have to say in one section.
struct Filling {
  std::vector<std::string> lines;
  std::vector<std::string> table_head;  ///< If the lines are rows.
};

/// Puts our new lines in the place of our old ones. A line is ours only while it reads just as we wrote it,
/// in the section that we wrote it in, so whatever a person has added, changed or moved stays.
class Merge {
 public:
  /// In a file that nobody has filled in yet, `is_starter`, what it came with counts as ours.
  Merge(std::multiset<std::string> written_before, bool is_starter)
      : written_before_(std::move(written_before)), is_starter_(is_starter) {}

  void fill(Section& section, const Term& heading, const Filling& filling);
  /// For a section that is not filled this time. Our lines in it stay ours.
  void pass_over(const Section& section, const Term& heading);

  /// The fingerprints of the lines that are now ours.
  const std::multiset<std::string>& written() const { return written_; }

 private:
  bool claim(const Line& line, const Term& heading);

  std::multiset<std::string> written_before_;
  std::multiset<std::string> written_;
  bool is_starter_;
};

}  // namespace wi::checkpoints
