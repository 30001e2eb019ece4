#include "base/new_file.h"

#include <fmt/format.h>

#include <cerrno>
#include <system_error>

#include "base/os.h"
#include "base/stable_hash.h"

namespace wi {
namespace {

constexpr std::string_view kDraftPrefix = ".wi-draft-";

void write_all(const Handle& file, std::string_view bytes, const Path& path) {
  while (!bytes.empty()) {
    const std::optional<std::size_t> count = os::write_some(file, bytes);
    if (!count && errno != EINTR) throw_system_error(path);
    bytes.remove_prefix(count.value_or(0));
  }
}

}  // namespace

std::string draft_name(std::string_view name) {
  return fmt::format("{}{:016x}", kDraftPrefix, stable_hash(name));
}

bool is_draft_name(std::string_view name) {
  return name.starts_with(kDraftPrefix);
}

NewFile::NewFile(const Spot& target)
    : target_(target), draft_(target.beside(draft_name(target.path().filename().native()))) {
  if (draft_.status()) draft_.remove();
  file_ = draft_.create();
}

NewFile::~NewFile() {
  try {
    if (file_) draft_.remove();
  } catch (const std::system_error&) {
    return;  // the next try clears it
  }
}

void NewFile::write(std::string_view bytes) {
  write_all(file_, bytes, target_.path());
}

void NewFile::set_attributes(std::uint32_t permissions, std::int64_t modified_ns) {
  os::set_attributes(file_, permissions, modified_ns);
}

bool NewFile::commit() {
  if (!os::sync_file(file_)) throw_system_error(target_.path());
  if (draft_.rename_to(target_) != Spot::Renaming::Done) return false;
  file_ = Handle();
  target_.sync_folder();
  return true;
}

bool NewFile::commit_over(const std::function<bool()>& may_replace) {
  if (!os::sync_file(file_)) throw_system_error(target_.path());
  if (!may_replace()) return false;
  os::copy_permissions(target_.open().handle(), file_);
  draft_.rename_over(target_);
  file_ = Handle();
  target_.sync_folder();
  return true;
}

void append_line(const Path& file, std::string line) {
  const Handle handle = os::open_for_appending(file);
  if (!handle) throw_system_error(file);
  const InputFile before(file);
  if (before.status().size > 0 && before.read_at(before.status().size - 1, 1) != "\n")
    line.insert(0, 1, '\n');
  write_all(handle, line + '\n', file);
}

}  // namespace wi
