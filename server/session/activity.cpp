#include "session/activity.h"

#include <algorithm>
#include <map>
#include <set>
#include <string_view>
#include <utility>

namespace wi {

void ToolTotals::add(const ToolUse& use) {
  ++calls;
  if (use.status == ToolStatus::Failed) ++failures;
  if (use.exit_code && use.status != ToolStatus::Failed) ++non_zero_exits;
  if (use.milliseconds) milliseconds = add_counts(milliseconds.value_or(0), *use.milliseconds);
  tokens += use.tokens;
}

ToolReport report_tools(std::span<const ToolUse> uses) {
  ToolReport report;
  std::map<std::string_view, ToolTotals> by_name;
  for (const ToolUse& use : uses) {
    if (!use.is_call) continue;
    by_name.try_emplace(use.name, ToolTotals{.name = use.name}).first->second.add(use);
    const std::optional<std::int64_t> time_before = report.all.milliseconds;
    report.all.add(use);
    if (use.is_nested) report.all.milliseconds = time_before;
  }
  for (auto& [name, totals] : by_name) report.by_tool.push_back(std::move(totals));
  std::ranges::stable_sort(report.by_tool, std::greater(), &ToolTotals::tokens);
  return report;
}

std::vector<TouchedFile> touched_files(std::span<const ToolUse> uses) {
  std::map<std::string_view, TouchedFile> by_path;
  std::set<std::pair<std::string_view, Digest>> contents_read;
  for (const ToolUse& use : uses) {
    if (use.access == FileAccess::None || use.status != ToolStatus::Succeeded) continue;
    TouchedFile& file = by_path.try_emplace(use.file, TouchedFile{.path = use.file}).first->second;
    file.uses.push_back(&use);
    if (use.access == FileAccess::Read) {
      ++file.reads;
      if (use.item_id && !contents_read.emplace(use.file, use.digest).second) ++file.unchanged_rereads;
    } else {
      ++file.writes;
      if (file.mark != FileAccess::Created) file.mark = use.access;
    }
  }

  std::vector<TouchedFile> files;
  files.reserve(by_path.size());
  for (auto& [path, file] : by_path) files.push_back(std::move(file));
  return files;
}

}  // namespace wi
