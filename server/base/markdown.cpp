#include "base/markdown.h"

#include <cmark-gfm.h>

#include <cstdlib>
#include <utility>
#include <vector>

#include "base/text.h"

namespace wi {
namespace {

/// Rendering repeats each level's prefix on each line, so the cost of deep nesting is quadratic.
constexpr int kDeepestNesting = 64;

cmark_node* append(cmark_node* parent, cmark_node_type type) {
  cmark_node* const node = cmark_node_new(type);
  cmark_node_append_child(parent, node);
  return node;
}

void append_text(cmark_node* parent, std::string_view text) {
  cmark_node_set_literal(append(parent, CMARK_NODE_TEXT), printable(excerpt(text, text.size())).c_str());
}

/// What must not come out as it is. Empty if the document nests too deeply.
std::optional<std::vector<cmark_node*>> unsafe_nodes(cmark_node* document) {
  const std::unique_ptr<cmark_iter, decltype(&cmark_iter_free)> walk(cmark_iter_new(document),
                                                                     cmark_iter_free);
  std::vector<cmark_node*> unsafe;
  int depth = 0;
  for (cmark_event_type step{}; (step = cmark_iter_next(walk.get())) != CMARK_EVENT_DONE;) {
    cmark_node* const node = cmark_iter_get_node(walk.get());
    if (cmark_node_first_child(node) != nullptr) depth += step == CMARK_EVENT_ENTER ? 1 : -1;
    if (depth > kDeepestNesting) return std::nullopt;
    if (step != CMARK_EVENT_ENTER) continue;
    const cmark_node_type type = cmark_node_get_type(node);
    if (type == CMARK_NODE_HTML_BLOCK || type == CMARK_NODE_HTML_INLINE || type == CMARK_NODE_IMAGE ||
        type == CMARK_NODE_LINK) {
      unsafe.push_back(node);
    }
  }
  return unsafe;
}

/// HTML becomes code and an image a link. A link that would run something loses its address.
void defuse(cmark_node* node) {
  const cmark_node_type type = cmark_node_get_type(node);
  cmark_node* safe = nullptr;
  if (type == CMARK_NODE_HTML_BLOCK || type == CMARK_NODE_HTML_INLINE) {
    safe = cmark_node_new(type == CMARK_NODE_HTML_BLOCK ? CMARK_NODE_CODE_BLOCK : CMARK_NODE_CODE);
    cmark_node_set_literal(safe, cmark_node_get_literal(node));
    cmark_node_set_fence_info(safe, "html");
  } else {
    const std::string address = ascii_lowercase(cmark_node_get_url(node));
    const bool is_harmless = address.find(':') == std::string::npos || address.starts_with("http:") ||
                             address.starts_with("https:") || address.starts_with("mailto:");
    safe = cmark_node_new(CMARK_NODE_LINK);
    cmark_node_set_url(safe, is_harmless ? cmark_node_get_url(node) : "");
    while (cmark_node* const child = cmark_node_first_child(node)) cmark_node_append_child(safe, child);
  }
  cmark_node_replace(node, safe);
  cmark_node_free(node);
}

}  // namespace

void MarkdownWriter::Free::operator()(cmark_node* node) const {
  cmark_node_free(node);
}

MarkdownWriter::MarkdownWriter() : document_(cmark_node_new(CMARK_NODE_DOCUMENT)) {}

void MarkdownWriter::heading(int level, std::string_view text) {
  cmark_node* const heading = append(document_.get(), CMARK_NODE_HEADING);
  cmark_node_set_heading_level(heading, level);
  append_text(heading, text);
}

void MarkdownWriter::paragraph(std::string_view text) {
  append_text(append(document_.get(), CMARK_NODE_PARAGRAPH), text);
}

void MarkdownWriter::note(std::string_view text) {
  append_text(append(append(document_.get(), CMARK_NODE_PARAGRAPH), CMARK_NODE_EMPH), text);
}

void MarkdownWriter::code(std::string_view text, const char* language) {
  cmark_node* const block = append(document_.get(), CMARK_NODE_CODE_BLOCK);
  cmark_node_set_fence_info(block, language);
  cmark_node_set_literal(block, printable_lines(text).c_str());
}

void MarkdownWriter::markdown(std::string_view text) {
  const std::string source = printable_lines(text);
  const Document parsed(cmark_parse_document(source.data(), source.size(), CMARK_OPT_DEFAULT));
  const std::optional<std::vector<cmark_node*>> unsafe = unsafe_nodes(parsed.get());
  if (!unsafe) {
    code(text, "markdown");
    return;
  }
  for (cmark_node* const node : *unsafe) defuse(node);
  while (cmark_node* const block = cmark_node_first_child(parsed.get())) {
    cmark_node_append_child(document_.get(), block);
  }
}

std::string MarkdownWriter::take() {
  const Document written = std::exchange(document_, Document(cmark_node_new(CMARK_NODE_DOCUMENT)));
  const std::unique_ptr<char, decltype(&std::free)> text(
      cmark_render_commonmark(written.get(), CMARK_OPT_DEFAULT, /*width=*/0), std::free);
  // Again, because parsing has turned entities such as "&#27;" into what they stand for.
  return printable_lines(text.get());
}

}  // namespace wi
