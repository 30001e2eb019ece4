#pragma once

#include <memory>
#include <string>
#include <string_view>

struct cmark_node;

namespace wi {

/// Writes Markdown, block by block. Whatever text goes in, it cannot reach out of its block, and no HTML or
/// image comes out.
class MarkdownWriter {
 public:
  MarkdownWriter();

  void heading(int level, std::string_view text);
  void paragraph(std::string_view text);
  /// A line in italics.
  void note(std::string_view text);
  void code(std::string_view text, const char* language);
  /// Keeps its formatting.
  void markdown(std::string_view text);

  /// What was written since the last call.
  std::string take();

 private:
  struct Free {
    void operator()(cmark_node* node) const;
  };
  using Document = std::unique_ptr<cmark_node, Free>;

  Document document_;
};

}  // namespace wi
