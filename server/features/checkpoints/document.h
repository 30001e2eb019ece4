#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "features/checkpoints/markup.h"

namespace wi::checkpoints {

struct Line {
  enum class Role : std::uint8_t { Prose, Code, Hidden };  ///< Hidden are comments and the edges of fences.

  std::string text;
  std::optional<bool> has_return;  ///< Empty for a new line, which ends as most of the others do.
  Role role = Role::Prose;

  bool is_blank() const;
  /// Of prose. All else is `Code`.
  Note note(std::span<const Term> labels = {}) const;
};

struct Section {
  std::optional<Line> heading;  ///< Empty for what comes before the first.
  int level = 0;
  std::string title;
  std::vector<Line> body;

  /// What it says: without blank lines, comments, placeholders and the heads of tables.
  std::vector<Note> notes(std::span<const Term> labels = {}) const;
  /// The index of the first table's rule, which follows its titles.
  std::optional<std::size_t> table_rule() const;
  void end_with_blank_line();
};

/// A Markdown file cut at its `#` and `##` headings, and otherwise kept byte for byte. A fence or a comment
/// that is never closed counts as prose, so that it cannot swallow what is added after it.
class Document {
 public:
  /// `takes` removes the lines that it returns true for, before anything is made of them.
  explicit Document(std::string_view bytes, const std::function<bool(std::string_view)>& takes = nullptr);

  std::string bytes() const;
  bool is_blank() const;
  /// By the headings that are among `terms`, or its title.
  std::optional<Language> language(const Term& title, std::span<const Term> terms) const;

  const Section* find(const Term& heading) const;
  /// If it is missing, it is put after the last that precedes it in `order`, or else at the end.
  Section& find_or_add(const Term& heading, std::span<const Term> order, Language language);
  Section& append(int level, const std::string& title);

  std::vector<Section> sections;  ///< The first has no heading.

 private:
  bool has_byte_order_mark_ = false;
  bool has_mostly_returns_ = false;
};

}  // namespace wi::checkpoints
