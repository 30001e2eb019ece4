#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "features/checkpoints/vocabulary.h"

/// Parses and writes Markdown a line at a time. A parser that builds a tree could not give the user's bytes
/// back as they were.
namespace wi::checkpoints {

/// Holds what a line says, without its list marker, checkbox and label.
struct ParsedLine {
  enum class Kind : std::uint8_t { Blank, Text, Bullet, Numbered, Row, TableRule, Code };

  Kind kind = Kind::Blank;
  /// White space is collapsed, except in code. For a table's row this is the first cell.
  std::string text;
  /// It is unset if the line has no checkbox.
  std::optional<bool> is_ticked;
  std::vector<std::string> cells;
  const Term* label = nullptr;  ///< If the line has a label, `text` is what follows it.

  /// A line that starts with one of `labels` and a colon is split there.
  static ParsedLine parse(std::string_view line, std::span<const Term> labels = {});

  bool is_item() const { return kind == Kind::Bullet || kind == Kind::Numbered; }
  bool is_row_of_dashes() const;
  /// True for what a starter file has where the user's words should go, such as "[date]".
  bool is_placeholder() const;
  /// True for a placeholder, and for the other text that a starter file comes with.
  bool is_starter_text() const;
  /// Returns the line without escapes, for a model or a terminal.
  std::string plain(Language language) const;
};

/// Puts `text` on one line, and escapes it so that it cannot start a block, a tag or an image, nor end a
/// comment.
std::string escaped(std::string_view text);
std::string unescaped(std::string_view text);
std::string code_span(std::string_view text);

std::string row_of(const std::vector<std::string>& cells);
/// Returns a table's header row and the rule under it.
std::vector<std::string> table_head(std::span<const Term> columns, Language language);

/// True if `text` starts with a date such as 2026-03-01.
bool starts_with_day(std::string_view text);

struct Line {
  /// Comments, and the lines that open and close a code fence, are `Hidden`.
  enum class Role : std::uint8_t { Prose, Code, Hidden };

  std::string text;
  /// It is unset for a new line, which ends as most of the file's lines do.
  std::optional<bool> is_crlf;
  Role role = Role::Prose;

  bool is_blank() const;
  /// Only prose is parsed. Any other line comes back whole, with the kind `Code`.
  ParsedLine parsed(std::span<const Term> labels = {}) const;
};

struct Section {
  std::optional<Line> heading;  ///< It is unset for the text before the first heading.
  int level = 0;
  std::string title;
  std::vector<Line> body;

  /// Returns the body without blank lines, comments, rules and placeholders, and without a table's head if
  /// that is one of the convention's.
  std::vector<const Line*> content_lines() const;
  /// Returns the body without blank lines, comments, rules, placeholders, fences and the heads of tables.
  std::vector<ParsedLine> parsed_lines(std::span<const Term> labels = {}) const;
  /// Returns the index in `body` of the first table's rule, which is the line under its header row.
  std::optional<std::size_t> table_rule() const;
  void end_with_blank_line();
};

/// A Markdown file cut at its `#` and `##` headings, and otherwise kept byte for byte. A fence or a comment
/// that is never closed counts as prose, so that it cannot swallow what is added after it.
class Document {
 public:
  /// `consume` sees each line before it is parsed, and the line is left out if it returns true.
  explicit Document(std::string_view bytes, const std::function<bool(std::string_view)>& consume = nullptr);

  std::string bytes() const;
  bool is_blank() const;
  /// Returns the language of most of the headings that are `title` or among `terms`. In a tie the first
  /// decides, and with no such heading it returns nothing.
  std::optional<Language> language(const Term& title, std::span<const Term> terms) const;

  const Section* find(const Term& heading) const;
  /// A missing section is added after the last one that precedes it in `order`, or else at the end.
  Section& find_or_add(const Term& heading, std::span<const Term> order, Language language);
  Section& append(int level, const std::string& title);

  std::vector<Section> sections;  ///< The first section has no heading.

 private:
  bool has_byte_order_mark_ = false;
  bool is_mostly_crlf_ = false;
};

}  // namespace wi::checkpoints
