#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "features/checkpoints/vocabulary.h"

/// One line of Markdown at a time. A parser that builds a tree could not give the user's bytes back as they
/// were.
namespace wi::checkpoints {

/// What a line says, without its marks.
struct Note {
  enum class Kind : std::uint8_t { Blank, Text, Bullet, Numbered, Row, TableRule, Code };

  Kind kind = Kind::Blank;
  std::string text;  ///< With white space collapsed, unless it is code. Of a row, its first cell.
  std::optional<bool> is_ticked;
  std::vector<std::string> cells;
  const Term* label = nullptr;  ///< If so, `text` is what follows it.

  /// A line that starts with one of `labels` and a colon is split there.
  static Note of(std::string_view line, std::span<const Term> labels = {});

  bool is_item() const { return kind == Kind::Bullet || kind == Kind::Numbered; }
  bool is_row_of_dashes() const;
  /// What an untouched starter file has where words should go.
  bool is_placeholder() const;
  /// That, or the words that such a file comes with.
  bool is_of_starter() const;
  /// As one line for a model or a terminal.
  std::string plain(Language language) const;
};

/// `text` on one line, so that it cannot start a block, a tag or an image, nor end a comment.
std::string escaped(std::string_view text);
std::string unescaped(std::string_view text);
std::string code_span(std::string_view text);

std::string row_of(const std::vector<std::string>& cells);
/// The titles' row and the rule.
std::vector<std::string> table_head(std::span<const Term> columns, Language language);

/// Whether `text` starts with a date such as 2026-03-01.
bool starts_with_day(std::string_view text);

}  // namespace wi::checkpoints
