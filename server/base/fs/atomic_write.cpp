#include "base/fs/atomic_write.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include "base/error.h"
#include "base/hash.h"
#include "base/limits.h"
#include "base/os.h"
#include "base/text/line_diff.h"
#include "base/text/text.h"

namespace wi {
namespace {

constexpr std::string_view kTemporaryPrefix = ".wi-draft-";

void write_all(const FileHandle& file, std::string_view bytes, const Path& path) {
  while (!bytes.empty()) {
    const std::optional<std::size_t> count = os::write_some(file, bytes);
    if (!count && errno != EINTR) throw_system_error(path);
    bytes.remove_prefix(count.value_or(0));
  }
}

}  // namespace

std::string temporary_name(std::string_view name) {
  return fmt::format("{}{:016x}", kTemporaryPrefix, stable_hash(name));
}

bool is_temporary_name(std::string_view name) {
  return name.starts_with(kTemporaryPrefix);
}

AtomicFile::AtomicFile(const DirEntryHandle& target)
    : target_(target), temporary_(target.sibling(temporary_name(target.path().filename().native()))) {
  if (temporary_.status()) temporary_.remove();
  file_ = temporary_.create();
}

AtomicFile::~AtomicFile() {
  try {
    if (file_) temporary_.remove();
  } catch (const std::system_error&) {
    return;  // The next attempt removes the temporary file.
  }
}

void AtomicFile::write(std::string_view bytes) {
  write_all(file_, bytes, target_.path());
}

void AtomicFile::set_attributes(std::uint32_t permissions, std::int64_t modified_ns) {
  os::set_attributes(file_, permissions, modified_ns);
}

void AtomicFile::sync() {
  if (!os::sync_file(file_)) throw_system_error(target_.path());
}

bool AtomicFile::commit() {
  sync();
  if (temporary_.rename_to(target_) != DirEntryHandle::RenameResult::Done) return false;
  file_ = FileHandle();
  target_.sync_folder();
  return true;
}

bool AtomicFile::commit_over(const std::function<bool()>& may_replace) {
  sync();
  if (!may_replace()) return false;
  os::copy_permissions(target_.open().handle(), file_);
  temporary_.rename_over(target_);
  file_ = FileHandle();
  target_.sync_folder();
  return true;
}

void append_line(const Path& file, std::string line) {
  const FileHandle handle = os::open_for_appending(file);
  if (!handle) throw_system_error(file);
  const InputFile before(file);
  if (before.status().size > 0 && before.read_at(before.status().size - 1, 1) != "\n")
    line.insert(0, 1, '\n');
  write_all(handle, line + '\n', file);
}

std::vector<DiffLine> FileChange::diff() const {
  const auto read = [](std::string_view text) {
    std::vector<std::string_view> lines = lines_of(text);
    for (std::string_view& line : lines) line.remove_suffix(line.ends_with('\r') ? 1 : 0);
    return lines;
  };
  const auto keys_of = [](const std::vector<std::string_view>& lines) {
    LineKeys keys(lines.size());
    std::ranges::transform(lines, keys.begin(), quick_hash);
    return keys;
  };
  const std::vector<std::string_view> old_lines = read(before ? std::string_view(*before) : "");
  const std::vector<std::string_view> new_lines = read(after);
  std::vector<DiffLine> lines;
  const auto add = [&](DiffLine::Kind kind, const auto& side, std::size_t start, std::size_t end) {
    for (; start < end; ++start) lines.push_back({kind, side[start]});
  };
  std::size_t done = 0;
  for (const Difference& each : find_differences(keys_of(old_lines), keys_of(new_lines))) {
    add(DiffLine::Kind::Same, old_lines, std::exchange(done, each.old_end), each.old_start);
    add(DiffLine::Kind::Removed, old_lines, each.old_start, each.old_end);
    add(DiffLine::Kind::Added, new_lines, each.new_start, each.new_end);
  }
  add(DiffLine::Kind::Same, old_lines, done, old_lines.size());
  return lines;
}

bool FileChange::apply_at(const DirEntryHandle& entry) const {
  AtomicFile file(entry);
  file.write(after);
  if (!before) return file.commit();
  return file.commit_over([&] { return read_text_file(entry) == before; });
}

std::optional<std::string> read_text_file(const DirEntryHandle& entry) {
  if (!entry.status()) return std::nullopt;
  const InputFile file = entry.open();
  if (file.status().size > limits::kEditedFileBytes) {
    throw Error(ErrorKind::TooLarge, "bad-file",
                fmt::format("{} is larger than {} MiB.", entry.path().string(),
                            limits::kEditedFileBytes / limits::kMiB));
  }
  std::string text = file.read_at(0, limits::kEditedFileBytes);
  if (is_valid_utf8(text) && text.find('\0') == std::string::npos) return text;
  throw Error(ErrorKind::Unsupported, "bad-file",
              fmt::format("{} is not in UTF-8. Save it as UTF-8, and try again.", entry.path().string()));
}

}  // namespace wi
