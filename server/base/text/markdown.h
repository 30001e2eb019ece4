#pragma once

#include <string>
#include <string_view>

namespace wi {

/// Writes Markdown, block by block. Whatever text goes in, it cannot reach out of its block, and no HTML or
/// image comes out.
class MarkdownWriter {
 public:
  void heading(int level, std::string_view text);
  void paragraph(std::string_view text);
  /// A line in italics.
  void note(std::string_view text);
  void code(std::string_view text, const char* language);
  /// As it is, if that is safe, and otherwise as code.
  void markdown(std::string_view text);

  const std::string& text() const { return text_; }

 private:
  void add(std::string_view block);

  std::string text_;
};

}  // namespace wi
