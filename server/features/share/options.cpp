#include "features/share/options.h"

#include <algorithm>
#include <string>
#include <utility>

#include "base/text/text.h"

namespace wi::share {

std::optional<ExportFormat> export_format_named(std::string_view name) {
  const std::string word = ascii_lowercase(name);
  if (word == "markdown" || word == "md") return ExportFormat::Markdown;
  if (word == "html") return ExportFormat::Html;
  return word == "json" ? std::optional(ExportFormat::Json) : std::nullopt;
}

std::optional<std::vector<IndexRange>> parse_entry_list(std::string_view list) {
  std::vector<IndexRange> ranges;
  for (const std::string_view item : split(list, ',')) {
    const std::size_t dash = item.find('-');
    const std::optional<std::size_t> first = parse_count(trim(item.substr(0, dash)));
    const std::optional<std::size_t> last =
        dash == std::string_view::npos ? first : parse_count(trim(item.substr(dash + 1)));
    if (!first || !last || *last < *first) return std::nullopt;
    ranges.push_back({*first, *last});
  }
  return ranges.empty() ? std::nullopt : std::optional(std::move(ranges));
}

ExportOptions::ExportOptions(const Parameters& parameters) {
  const std::string name = parameters.text("format").value_or("markdown");
  const std::optional<ExportFormat> named = export_format_named(name);
  if (!named) throw bad_parameter("format", "markdown, json or html", name);
  format = *named;

  // An empty list or a bare `redact` must not pass for a missing one, which would share more than was meant.
  for (const std::string& list : parameters.all("entries")) {
    const std::optional<std::vector<IndexRange>> ranges = parse_entry_list(list);
    if (!ranges) throw bad_parameter("entries", kEntryListForm, list);
    entries.insert(entries.end(), ranges->begin(), ranges->end());
  }
  is_redacted =
      parameters.flag("redact", format == ExportFormat::Html || parameters.values.contains("redact"));
}

bool ExportOptions::includes(std::int64_t entry) const {
  return entries.empty() || std::ranges::any_of(entries, [&](const IndexRange& range) {
           return std::cmp_greater_equal(entry, range.first) && std::cmp_less_equal(entry, range.last);
         });
}

ReadOptions ExportOptions::read_options() const {
  const bool has_diffs = format == ExportFormat::Html;
  return {.outline = Page::everything(),
          .undone = Page::everything(),
          .calls = true,
          .tool_uses = has_diffs,
          .subagent_tool_uses = has_diffs};
}

}  // namespace wi::share
