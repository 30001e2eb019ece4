#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "features/checkpoints/markdown.h"
#include "features/checkpoints/stamp.h"

namespace wi::checkpoints {

/// The lines that a save generates for one section.
struct GeneratedSection {
  std::vector<std::string> lines;
  std::vector<std::string> table_head;  ///< It is filled only if the lines are a table's rows.
};

/// The fingerprint ignores list markers and padding, since a formatter may renumber a list, change its
/// bullets and pad a table.
std::string line_fingerprint(const Term& heading, const ParsedLine& parsed);

/// Replaces the lines that the previous save generated with new ones, and lets people's edits stand. A line
/// that someone has added or reworded is kept, and one that they have deleted stays away. Generated lines
/// keep the order and the letter case that someone has given them.
class SectionMerger {
 public:
  /// `is_starter` says that nobody has filled the file in yet, and then its starter text counts as generated.
  SectionMerger(const Stamp& stamp, bool is_starter);

  /// A line that `is_of_other_work` is kept, but takes the place of no generated line.
  void fill(Section& section, const Term& heading, const GeneratedSection& generated,
            const std::function<bool(const Line&)>& is_of_other_work);
  /// Leaves a section as it is. Its generated lines still count as generated at the next save.
  void skip(const Section& section, const Term& heading, const GeneratedSection& generated);

  /// Returns the fingerprints for the next stamp.
  const std::vector<std::string>& written() const { return written_; }

 private:
  /// Returns the line's position among those that the previous save generated, if it is one of them. Each
  /// fingerprint matches only one line, and is then used up.
  std::optional<std::size_t> take_written(const Line& line, const Term& heading);
  bool is_starter_text(const Line& line) const;

  std::multimap<std::string, std::size_t> written_before_;
  std::vector<std::string> written_;
  bool is_order_known_;
  bool is_starter_;
};

}  // namespace wi::checkpoints
