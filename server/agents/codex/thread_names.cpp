#include "agents/codex/thread_names.h"

#include <algorithm>
#include <system_error>
#include <utility>

#include "agents/common/json_lines.h"
#include "base/fs/atomic_write.h"
#include "base/fs/lines.h"
#include "base/fs/lock_file.h"
#include "base/text/text.h"

namespace wi::codex {
namespace {

struct ThreadNameSink final : LineSink {
  void line(std::string_view text, std::uint64_t offset) override {
    reader.read(text, offset, [&](fields::Object& row) {
      const std::string id = fields::text_or_empty(row, "id");
      names[id] = {fields::text_or_empty(row, "thread_name"), fields::text_or_empty(row, "updated_at")};
    });
  }
  void damage(Warning /*warning*/) override {}

  JsonLineReader reader;
  std::map<std::string, ThreadName> names;
};

std::string id_in_name_line(std::string_view line) {
  std::string id;
  const std::string_view object = line.substr(std::min(line.find('{'), line.size()));
  read_json_text(object, [&](fields::Object& row) { id = fields::text_or_empty(row, "id"); });
  return id;
}

/// The file of thread names, as it was when it was read.
struct NamesFile {
  explicit NamesFile(const Path& home)
      : path(resolved_path(home / kThreadNamesFile)), status(status_of(path)) {
    if (!status) return;
    const std::string text = InputFile(path).read_at(0, static_cast<std::size_t>(status->size));
    for (const std::string_view line : lines_of(text)) lines.emplace_back(line);
  }

  std::vector<AgentRecord> rows_of(const std::set<std::string>& ids) const {
    std::vector<AgentRecord> rows;
    for (std::int64_t number = 0; const std::string& line : lines) {
      ++number;
      // Looking for the id first saves parsing every line for every thread of a backup.
      const auto is_mentioned = [&](const std::string& id) { return line.find(id) != std::string::npos; };
      if (std::ranges::none_of(ids, is_mentioned)) continue;
      if (const std::string id = id_in_name_line(line); ids.contains(id))
        rows.push_back({kThreadNamesFile, id, {{"line", line}, {"number", number}}});
    }
    return rows;
  }

  /// Older builds append without the lock, so this also checks that the file has not changed.
  void write() const {
    AtomicFile file(DirEntryHandle::make(path.parent_path(), path.filename().native()));
    std::string text;
    for (const std::string& line : lines) text += line + '\n';
    file.write(text);
    if (!(status ? file.commit_over([&] { return status_of(path) == status; }) : file.commit()))
      throw std::system_error(std::make_error_code(std::errc::device_or_resource_busy), path);
  }

  Path path;
  std::optional<FileStatus> status;
  std::vector<std::string> lines;
};

FileHandle lock_names_file(const Path& home) {
  const Path lock_file = home / (std::string(kThreadNamesFile) + ".lock");
  if (std::optional<FileHandle> lock = try_to_lock_file(lock_file, std::chrono::seconds(2)))
    return std::move(*lock);
  throw std::system_error(std::make_error_code(std::errc::device_or_resource_busy), lock_file);
}

}  // namespace

std::map<std::string, ThreadName> read_thread_names(const Path& home) {
  try {
    ThreadNameSink lines;
    read_lines(InputFile(home / kThreadNamesFile), Compression::None, {}, lines);
    return std::move(lines.names);
  } catch (const std::system_error&) {
    return {};  // No thread has been named yet.
  }
}

std::vector<AgentRecord> read_name_lines(const Path& home, const std::set<std::string>& ids) {
  return NamesFile(home).rows_of(ids);
}

void remove_name_lines(const Path& home, const std::set<std::string>& ids,
                       const StorageLayout::RowSaver& save) {
  const FileHandle lock = lock_names_file(home);
  NamesFile file(home);
  const std::vector<AgentRecord> rows = file.rows_of(ids);
  save(rows);
  for (const AgentRecord& row : rows) std::erase(file.lines, row.text("line"));
  if (!rows.empty()) file.write();
}

std::size_t restore_name_lines(const Path& home, const std::set<std::string>& ids,
                               std::span<const AgentRecord> rows) {
  const FileHandle lock = lock_names_file(home);
  NamesFile file(home);
  std::set<std::string> unnamed = ids;
  for (const AgentRecord& existing : file.rows_of(ids)) unnamed.erase(existing.session_id);

  std::size_t count = 0;
  for (const AgentRecord& row : rows) {
    const std::string line = row.text("line");
    if (line.find('\n') != std::string::npos || !unnamed.contains(id_in_name_line(line))) continue;
    const std::int64_t number =
        std::clamp<std::int64_t>(row.count("number").value_or(0), 1, std::ssize(file.lines) + 1);
    file.lines.insert(file.lines.begin() + (number - 1), line);
    ++count;
  }
  if (count > 0) file.write();
  return count;
}

}  // namespace wi::codex
