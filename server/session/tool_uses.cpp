#include "session/tool_uses.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <string_view>
#include <utility>

#include "base/fs/path.h"
#include "base/hash.h"
#include "base/overloaded.h"
#include "base/text/text.h"
#include "session/tool_outcome.h"

namespace wi {
namespace {

/// This is far more than any agent runs at once. It bounds the state for a log of calls without results.
constexpr std::size_t kMaxPendingUses = 1000;

}  // namespace

std::string absolute_file(const std::string& path, const std::optional<std::string>& cwd) {
  const bool has_drive = path.size() > 2 && path[1] == ':' && (path[2] == '\\' || path[2] == '/');
  if (has_drive || path.starts_with("\\\\")) return normalized_spelling(path);
  return (Path(cwd.value_or("")) / path).lexically_normal();
}

ToolUse ToolUse::begin(const event::ToolCalled& called, Time time, const Place& place) {
  return {
      .place = place,
      .time = time,
      .call_id = called.call_id,
      .name = excerpt(called.name, kToolNameGraphemes),
      .subject = excerpt(called.subject, kSubjectGraphemes),
      .is_nested = called.is_nested,
      .role = called.role,
      .request = quick_hash(called.name) ^
                 quick_hash(called.role == ToolRole::Command && !called.subject.empty() ? called.subject
                                                                                        : called.arguments),
      .timeout_milliseconds = called.timeout_milliseconds};
}

void ToolUse::end(const event::ToolReturned& returned, Time end_time) {
  status = returned.is_error ? ToolStatus::Failed : ToolStatus::Succeeded;
  exit_code = returned.exit_code;
  if (!returned.is_synthetic && end_time >= time) milliseconds = end_time - time;
  if (access == FileAccess::Changed && returned.has_created_file) access = FileAccess::Created;
  outcome = outcome_digest(returned);
  if (has_failed()) error = error_line_of(returned.text);
  if (!returned.item) return;
  item_id = returned.item->id;
  tokens = returned.item->tokens;
  digest = returned.item->digest;
}

void ToolUsesFold::apply(const Event& event, const Place& place, const std::optional<std::string>& cwd) {
  const Time time = event.time.value_or(0);
  std::visit(Overloaded{
                 [&](const event::ToolCalled& called) {
                   if (pending.size() == kMaxPendingUses) finish(pending.begin(), pending.end());
                   ToolUse& use = pending.emplace_back(ToolUse::begin(called, time, place));
                   use.index = count++;
                   if (called.access == FileAccess::None || called.subject.size() > kMaxPathBytes) return;
                   use.access = called.access;
                   use.file = absolute_file(called.subject, cwd);
                 },
                 [&](const event::ToolStarted& started) {
                   const auto use = std::ranges::find(pending, started.call_id, &ToolUse::call_id);
                   if (use != pending.end()) use->time = std::max(use->time, time);
                 },
                 [&](const event::ToolReturned& returned) {
                   const auto use = std::ranges::find(pending, returned.call_id, &ToolUse::call_id);
                   if (use == pending.end()) return;
                   use->end(returned, time);
                   finish(use, use + 1);
                 },
                 [&](const event::FileTouched& touched) {
                   if (touched.path.size() > kMaxPathBytes) return;
                   finished.push_back({.index = count++,
                                       .place = place,
                                       .time = time,
                                       .call_id = touched.call_id,
                                       .file = absolute_file(touched.path, cwd),
                                       .access = touched.access,
                                       .is_call = false,
                                       .status = ToolStatus::Succeeded});
                 },
                 [&](const event::TurnStarted&) { finish(pending.begin(), pending.end()); },
                 [](const auto&) {},
             },
             event.what);
}

std::vector<ToolUse> ToolUsesFold::take_uses() {
  finished.insert(finished.end(), pending.begin(), pending.end());
  std::ranges::sort(finished, {}, &ToolUse::index);
  return std::exchange(finished, {});
}

void ToolUsesFold::finish(std::vector<ToolUse>::iterator first, std::vector<ToolUse>::iterator last) {
  std::move(first, last, std::back_inserter(finished));
  pending.erase(first, last);
}

void ToolTotals::add(const ToolUse& use) {
  ++calls;
  if (use.status == ToolStatus::Failed) ++failures;
  if (use.exit_code && use.status != ToolStatus::Failed) ++non_zero_exits;
  if (use.milliseconds) milliseconds = add_counts(milliseconds.value_or(0), *use.milliseconds);
  tokens += use.tokens;
}

std::string subject_in_whole_words(const ToolUse& use) {
  // Shortening drops a final space.
  constexpr std::size_t kLongestUncutGraphemes = kSubjectGraphemes - 2;
  if (excerpt(use.subject, kLongestUncutGraphemes).size() == use.subject.size()) return use.subject;
  return use.subject.substr(0, use.subject.rfind(' ') + 1) + "…";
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
