#pragma once

#include <string>
#include <string_view>

namespace wi {

/// Writes Markdown, block by block. No input can affect anything outside its own block, or produce HTML or an
/// image.
class MarkdownWriter {
 public:
  void heading(int level, std::string_view text);
  void paragraph(std::string_view text);
  /// Adds a line in italics.
  void note(std::string_view text);
  void code(std::string_view text, const char* language);
  /// Adds Markdown unchanged if that is safe, and otherwise as a code block.
  void markdown(std::string_view text);

  const std::string& text() const { return text_; }

 private:
  void add(std::string_view block);

  std::string text_;
};

}  // namespace wi
