#include "features/storage/report.h"

#include <fmt/format.h>

#include <algorithm>
#include <system_error>
#include <utility>

#include "app/common_json.h"
#include "base/hash.h"
#include "base/text/text.h"

namespace wi::storage {
namespace {

Json handled_json(const OperationReport::Handled& handled) {
  const auto file_json = [](const OperationReport::File& file) {
    return Json::object({{"path", file.path}, {"bytes", file.bytes}});
  };
  return Json::object({{"id", text_or_null(handled.id)},
                       {"agent", text_or_null(handled.agent)},
                       {"title", text_or_null(handled.title)},
                       {"undoOf", text_or_null(handled.undo_of)}})
      .with_all_of(disk_usage_json(disk_usage_of(handled)))
      .with({{"files", Json::array(handled.files, file_json)}, {"records", Json::array(handled.records)}});
}

}  // namespace

std::string titled_name(const std::string& id, const std::string& title) {
  return title.empty() ? id : fmt::format(R"("{}" ({}))", excerpt(without_terminal_escapes(title), 60), id);
}

Json problem_json(const OperationReport::Problem& problem) {
  return Json::object({{"subject", problem.subject},
                       {"code", problem.code},
                       {"reason", problem.reason},
                       {"title", text_or_null(problem.title)}});
}

void OperationReport::add(const SessionFiles& files) {
  if (files.is_empty()) return;
  Handled& entry = handled.emplace_back(Handled{files.agent_storage->name(), files.id, files.title});
  for (const StoredItem& item : files.items) {
    if (!item.is_folder()) entry.files.push_back({item.full_path(), item.status.size});
  }
  for (const AgentRecord& record : files.records) entry.records.push_back(record.store);
  entry.add_rows(files.history_rows);
}

void OperationReport::Handled::add_rows(const RowCounts& counts) {
  for (const auto& [store, count] : counts) records.insert(records.end(), count, store);
}

void OperationReport::warn_once(const Warning& warning) {
  if (std::ranges::count(warnings, warning) == 0) warnings.push_back(warning);
}

bool OperationReport::attempt(const std::string& subject, const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const std::system_error& error) {
    failed.push_back({subject, "file-system", error.what()});
  } catch (const Error& error) {
    const std::string_view sentence = error.what();
    failed.push_back(
        {subject, error.code(), std::string(sentence.substr(0, sentence.find_last_not_of('.') + 1))});
  }
  return false;
}

void OperationReport::end_preview() {
  is_preview = false;
  handled.clear();
}

OperationReport OperationReport::execute(std::span<const SessionFiles> file_sets, Progress& progress,
                                         const std::function<void(const SessionFiles&)>& work) const {
  const Progress::Job job(progress, disk_usage().bytes);
  OperationReport report = *this;
  report.end_preview();
  for (const SessionFiles& files : file_sets) {
    if (report.attempt(files.id, [&] { work(files); })) report.add(files);
  }
  return report;
}

DiskUsage OperationReport::disk_usage() const {
  DiskUsage disk_usage;
  for (const Handled& each : handled) disk_usage += disk_usage_of(each);
  return disk_usage;
}

std::string OperationReport::digest() const {
  Checksum checksum;
  for (const Handled& each : handled) {
    for (const File& file : each.files) checksum.add(file.path + '\0');
    for (const std::string& store : each.records) checksum.add(store + '\0' + each.id + '\0');
  }
  return checksum.hex();
}

DiskUsage disk_usage_of(const OperationReport::Handled& handled) {
  DiskUsage disk_usage;
  for (const OperationReport::File& file : handled.files) disk_usage += {file.bytes, 1};
  return disk_usage;
}

bool Confirmation::allows(const OperationReport& preview) const {
  if (is_forced && !plan.empty() && plan != preview.digest()) {
    throw Error(ErrorKind::Conflict, "plan-changed",
                "The files are no longer those of the preview, so nothing was done. Preview it again.");
  }
  return is_forced;
}

std::optional<Error> failure_of(const OperationReport& report) {
  if (report.is_preview || report.failed.empty()) return std::nullopt;
  const auto& [subject, code, reason, title] = report.failed.front();
  const std::string more =
      report.failed.size() > 1 ? fmt::format(" {} more failed too.", report.failed.size() - 1) : "";
  return Error(ErrorKind::Conflict, code,
               fmt::format("{}: {}.{}", titled_name(subject, title), reason, more));
}

Json report_json(const OperationReport& report) {
  Json body = Json::object({{"preview", report.is_preview},
                            {"toTrash", report.uses_trash},
                            {"items", Json::array(report.handled, handled_json)}})
                  .with_all_of(disk_usage_json(report.disk_usage()))
                  .with({
                      {"skipped", Json::array(report.skipped, problem_json)},
                      {"failed", Json::array(report.failed, problem_json)},
                      {"warnings", Json::array(report.warnings, warning_json)},
                      {"plan", report.is_preview ? Json(report.digest()) : Json(nullptr)},
                  });
  const std::optional<Error> failure = failure_of(report);
  return failure ? std::move(body).with_all_of(error_json(*failure)) : std::move(body);
}

}  // namespace wi::storage
