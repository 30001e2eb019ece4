#include "features/storage/session_titles.h"

#include <algorithm>
#include <map>
#include <string>
#include <string_view>

#include "features/storage/trash.h"

namespace wi::storage {
namespace {

using Titles = std::map<std::string, std::string, std::less<>>;

Titles all_titles(const StorageContext& context, const OperationReport& report) {
  Titles titles;
  const auto add = [&](const std::string& id, const std::string& title) {
    if (!title.empty()) titles.emplace(id, title);
  };
  for (const OperationReport::Handled& handled : report.handled) add(handled.id, handled.title);
  for (const IndexedLog& log :
       context.history->all_sessions().sessions(IndexWait::TakeWhatIsReady, AllSessions::Archiving::Skip))
    add(log.id, log.title);
  const Trash trash(context);
  for (const TrashEntry& entry : trash.entries()) add(entry.manifest_entry.id, entry.manifest_entry.title);
  for (const ReplacedFiles& entry : trash.undo_entries()) add(entry.id, entry.title);
  return titles;
}

/// An id counts only as a word of its own, and so not within a path.
std::string with_titles_before_ids(std::string_view text, const Titles& titles) {
  std::string result;
  while (!text.empty()) {
    const std::string_view word = text.substr(0, text.find(' '));
    const std::string_view bare = word.substr(0, word.find_last_not_of(".,;:") + 1);
    // An id without a digit or a dash could be an ordinary word of the sentence.
    const auto title =
        bare.find_first_of("-0123456789") != std::string_view::npos ? titles.find(bare) : titles.end();
    result += title != titles.end() ? titled_name(title->first, title->second) : bare;
    const std::size_t end = std::min(text.size(), word.size() + 1);
    result += text.substr(bare.size(), end - bare.size());
    text.remove_prefix(end);
  }
  return result;
}

}  // namespace

OperationReport with_titles(const StorageContext& context, OperationReport report) {
  if (report.failed.empty() && report.skipped.empty() && report.warnings.empty()) return report;
  const Titles titles = all_titles(context, report);
  for (auto* problems : {&report.failed, &report.skipped}) {
    for (OperationReport::Problem& problem : *problems) {
      if (const auto title = titles.find(problem.subject); title != titles.end())
        problem.title = title->second;
      problem.reason = with_titles_before_ids(problem.reason, titles);
    }
  }
  for (Warning& warning : report.warnings) warning.message = with_titles_before_ids(warning.message, titles);
  return report;
}

}  // namespace wi::storage
