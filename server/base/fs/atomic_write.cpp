#include "base/fs/atomic_write.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <unordered_map>

#include "base/error.h"
#include "base/hash.h"
#include "base/limits.h"
#include "base/os.h"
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

/// The lines of one side of a diff that have not been output yet.
class RemainingLines {
 public:
  explicit RemainingLines(std::string_view text) : lines_(lines_of(text)) {
    for (std::string_view& line : lines_) {
      if (line.ends_with('\r')) line.remove_suffix(1);
      ++counts_[line];
    }
  }

  bool is_empty() const { return next_ == lines_.size(); }
  bool contains(std::string_view line) { return counts_[line] > 0; }
  std::string_view front() const { return lines_[next_]; }
  std::string_view take() {
    --counts_[front()];
    return lines_[next_++];
  }

 private:
  std::vector<std::string_view> lines_;
  std::unordered_map<std::string_view, std::size_t> counts_;
  std::size_t next_ = 0;
};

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

bool AtomicFile::commit() {
  if (!os::sync_file(file_)) throw_system_error(target_.path());
  if (temporary_.rename_to(target_) != DirEntryHandle::RenameResult::Done) return false;
  file_ = FileHandle();
  target_.sync_folder();
  return true;
}

bool AtomicFile::commit_over(const std::function<bool()>& may_replace) {
  if (!os::sync_file(file_)) throw_system_error(target_.path());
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

/// This program's edits never reorder lines, so one pass finds the differences.
std::vector<DiffLine> FileChange::diff() const {
  using enum DiffLine::Kind;
  RemainingLines old_lines(before ? std::string_view(*before) : "");
  RemainingLines new_lines(after);
  std::vector<DiffLine> lines;
  while (!old_lines.is_empty() && !new_lines.is_empty()) {
    const std::string_view old_line = old_lines.front();
    const std::string_view new_line = new_lines.front();
    if (old_line == new_line) {
      old_lines.take();
      lines.push_back({Same, new_lines.take()});
    } else if (new_lines.contains(old_line) &&
               (!old_lines.contains(new_line) || trim(new_line).size() < trim(old_line).size())) {
      lines.push_back({Added, new_lines.take()});
    } else {
      lines.push_back({Removed, old_lines.take()});
    }
  }
  while (!old_lines.is_empty()) lines.push_back({Removed, old_lines.take()});
  while (!new_lines.is_empty()) lines.push_back({Added, new_lines.take()});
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
