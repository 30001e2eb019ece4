#include "base/text/markdown.h"

// Without this, cmark defines macros such as NODE_TEXT, which clash with the Windows headers in a unity
// build.
#define CMARK_NO_SHORT_NAMES
#include <cmark-gfm.h>

#include <cstdlib>
#include <memory>

#include "base/text/text.h"

namespace wi {
namespace {

using Document = std::unique_ptr<cmark_node, decltype(&cmark_node_free)>;

/// No real reply nests this deeply, and viewers' recursive parsers can still handle it.
constexpr int kMaxNesting = 64;

cmark_node* append(cmark_node* parent, cmark_node_type type) {
  cmark_node* const node = cmark_node_new(type);
  cmark_node_append_child(parent, node);
  return node;
}

void append_text(cmark_node* parent, std::string_view text) {
  cmark_node_set_literal(append(parent, CMARK_NODE_TEXT),
                         printable(on_one_line(without_terminal_escapes(text))).c_str());
}

/// Renders one block. cmark escapes its text, and picks a code fence longer than any inside the code.
std::string render(cmark_node_type type, const auto& fill) {
  const Document document(cmark_node_new(CMARK_NODE_DOCUMENT), cmark_node_free);
  fill(append(document.get(), type));
  const std::unique_ptr<char, decltype(&std::free)> text(
      cmark_render_commonmark(document.get(), CMARK_OPT_DEFAULT, /*width=*/0), std::free);
  return text.get();
}

std::string_view literal_of(cmark_node* node) {
  const char* const literal = cmark_node_get_literal(node);
  return literal != nullptr ? literal : "";
}

bool is_harmless(cmark_node* node) {
  const std::string_view literal = literal_of(node);
  switch (cmark_node_get_type(node)) {
    case CMARK_NODE_HTML_BLOCK:
    case CMARK_NODE_HTML_INLINE:
    case CMARK_NODE_IMAGE: return false;
    case CMARK_NODE_LINK: {
      const std::string address = ascii_lowercase(cmark_node_get_url(node));
      return address.starts_with("http:") || address.starts_with("https:") ||
             address.starts_with("mailto:") || address.find_first_of(":&") == std::string::npos;
    }
    // Inside a table, a pipe ends a code span early and exposes the rest as Markdown.
    case CMARK_NODE_CODE:
      return literal.find('|') == std::string_view::npos ||
             literal.find_first_of("<[") == std::string_view::npos;
    default: return true;
  }
}

int count_of(std::string_view piece, std::string_view text) {
  int count = 0;
  for (std::size_t at = text.find(piece); at != std::string_view::npos; at = text.find(piece, at + 1))
    ++count;
  return count;
}

bool is_safe(const std::string& markdown) {
  // An unclosed code fence would swallow the next block. A horizontal rule is appended to detect that.
  const std::string source = markdown + "\n\n***\n";
  const Document document(cmark_parse_document(source.data(), source.size(), CMARK_OPT_DEFAULT),
                          cmark_node_free);
  if (cmark_node_get_type(cmark_node_last_child(document.get())) != CMARK_NODE_THEMATIC_BREAK) return false;

  const std::unique_ptr<cmark_iter, decltype(&cmark_iter_free)> walk(cmark_iter_new(document.get()),
                                                                     cmark_iter_free);
  int depth = 0;
  // A link definition would apply to every other block too. The parser drops definitions, so they show only
  // as a "]:" that is in the source but in no node.
  int definitions = count_of("]:", markdown);
  for (cmark_event_type step{}; (step = cmark_iter_next(walk.get())) != CMARK_EVENT_DONE;) {
    cmark_node* const node = cmark_iter_get_node(walk.get());
    if (cmark_node_first_child(node) != nullptr) depth += step == CMARK_EVENT_ENTER ? 1 : -1;
    if (depth > kMaxNesting || !is_harmless(node)) return false;
    definitions -= count_of("]:", literal_of(node));
  }
  return definitions == 0;
}

}  // namespace

void MarkdownWriter::heading(int level, std::string_view text) {
  add(render(CMARK_NODE_HEADING, [&](cmark_node* heading) {
    cmark_node_set_heading_level(heading, level);
    append_text(heading, text);
  }));
}

void MarkdownWriter::paragraph(std::string_view text) {
  add(render(CMARK_NODE_PARAGRAPH, [&](cmark_node* paragraph) { append_text(paragraph, text); }));
}

void MarkdownWriter::note(std::string_view text) {
  add(render(CMARK_NODE_PARAGRAPH,
             [&](cmark_node* paragraph) { append_text(append(paragraph, CMARK_NODE_EMPH), text); }));
}

void MarkdownWriter::code(std::string_view text, const char* language) {
  add(render(CMARK_NODE_CODE_BLOCK, [&](cmark_node* block) {
    cmark_node_set_fence_info(block, language);
    cmark_node_set_literal(block, printable_lines(without_terminal_escapes(text)).c_str());
  }));
}

void MarkdownWriter::markdown(std::string_view text) {
  const std::string source = printable_lines(without_terminal_escapes(text));
  if (is_safe(source)) {
    add(source);
  } else {
    code(source, "markdown");
  }
}

void MarkdownWriter::add(std::string_view block) {
  text_.append(text_.empty() ? "" : "\n").append(block).append(block.ends_with('\n') ? "" : "\n");
}

}  // namespace wi
