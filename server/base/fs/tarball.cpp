#include "base/fs/tarball.h"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <system_error>
#include <utility>

#include "base/limits.h"
#include "base/process/platform.h"

namespace wi {
namespace {

constexpr std::int64_t kNanosecondsInSecond = 1'000'000'000;
constexpr std::int64_t kLatestSecond = INT64_MAX / kNanosecondsInSecond;
constexpr std::size_t kTarPieceBytes = 256 * limits::kKiB;
/// Each compression thread takes about 25 MB.
constexpr std::size_t kMaxCompressionThreads = 2;

std::string error_message_of(archive* stream) {
  const char* const message = archive_error_string(stream);
  return message != nullptr ? message : "it ends too soon";
}

FileKind kind_of_member(archive_entry* entry) {
  if (archive_entry_hardlink(entry) != nullptr || archive_entry_filetype(entry) == AE_IFLNK)
    return FileKind::Link;
  if (archive_entry_filetype(entry) == AE_IFDIR) return FileKind::Folder;
  return archive_entry_filetype(entry) == AE_IFREG ? FileKind::Regular : FileKind::Special;
}

}  // namespace

TarWriter::TarWriter(std::function<void(std::string_view)> output)
    : output_(std::move(output)), archive_(archive_write_new()) {
  const auto write = [](archive*, void* data, const void* bytes, std::size_t count) -> la_ssize_t {
    auto& self = *static_cast<TarWriter*>(data);
    try {
      self.output_({static_cast<const char*>(bytes), count});
      return static_cast<la_ssize_t>(count);
    } catch (...) {  // An exception must not pass through libarchive's C code.
      self.output_failure_ = std::current_exception();
      return -1;
    }
  };
  const std::string threads = std::to_string(std::min(platform::core_count(), kMaxCompressionThreads));
  check(archive_write_set_format_gnutar(archive_) == ARCHIVE_OK &&
        archive_write_add_filter_zstd(archive_) == ARCHIVE_OK &&
        archive_write_set_filter_option(archive_, "zstd", "threads", threads.c_str()) == ARCHIVE_OK &&
        archive_write_set_bytes_per_block(archive_, 0) == ARCHIVE_OK &&
        archive_write_open(archive_, this, nullptr, write, nullptr) == ARCHIVE_OK);
}

TarWriter::~TarWriter() {
  // Freeing an unfinished archive writes its end, which must be discarded.
  output_ = [](std::string_view) {};
  archive_write_free(archive_);
}

void TarWriter::begin(const TarMember& member) {
  const std::shared_ptr<archive_entry> entry(archive_entry_new(), archive_entry_free);
  archive_entry_set_pathname(entry.get(), member.name.c_str());
  archive_entry_set_filetype(entry.get(), member.kind == FileKind::Folder ? AE_IFDIR : AE_IFREG);
  archive_entry_set_size(entry.get(), static_cast<la_int64_t>(member.size));
  archive_entry_set_perm(entry.get(), static_cast<std::uint16_t>(member.permissions));
  archive_entry_set_mtime(entry.get(), member.modified_ns / kNanosecondsInSecond, 0);
  check(archive_write_header(archive_, entry.get()) == ARCHIVE_OK);
}

void TarWriter::write(std::string_view bytes) {
  check(archive_write_data(archive_, bytes.data(), bytes.size()) == std::ssize(bytes));
}

void TarWriter::finish() {
  check(archive_write_close(archive_) == ARCHIVE_OK);
}

void TarWriter::check(bool has_succeeded) {
  if (output_failure_) std::rethrow_exception(output_failure_);
  if (!has_succeeded) throw std::runtime_error("cannot write the archive: " + error_message_of(archive_));
}

TarReader::TarReader(const InputFile& file)
    : file_(file),
      input_(kTarPieceBytes, '\0'),
      output_(kTarPieceBytes, '\0'),
      archive_(archive_read_new(), archive_read_free) {
  const auto read = [](archive* stream, void* data, const void** bytes) -> la_ssize_t {
    auto& self = *static_cast<TarReader*>(data);
    try {
      const std::size_t count = self.file_.read_at(self.position_, self.input_);
      self.position_ += count;
      *bytes = self.input_.data();
      return static_cast<la_ssize_t>(count);
    } catch (const std::system_error& error) {
      archive_set_error(stream, error.code().value(), "%s", error.what());
      return -1;
    }
  };
  archive_read_support_filter_zstd(archive_.get());
  archive_read_support_format_tar(archive_.get());
  if (archive_read_open(archive_.get(), this, nullptr, read, nullptr) != ARCHIVE_OK) fail();
}

std::optional<TarMember> TarReader::next() {
  archive_entry* entry = nullptr;
  const int result = archive_read_next_header(archive_.get(), &entry);
  if (result == ARCHIVE_EOF) return std::nullopt;
  if (result != ARCHIVE_OK || archive_entry_pathname(entry) == nullptr) fail();

  TarMember member{
      archive_entry_pathname(entry), kind_of_member(entry),
      static_cast<std::uint64_t>(archive_entry_size(entry)), archive_entry_perm(entry),
      std::clamp<std::int64_t>(archive_entry_mtime(entry), 0, kLatestSecond) * kNanosecondsInSecond};
  if (member.kind == FileKind::Folder && member.name.ends_with('/')) member.name.pop_back();
  if (archive_entry_sparse_count(entry) > 0) member.kind = FileKind::Special;
  return member;
}

void TarReader::read(const std::function<void(std::string_view)>& consume) {
  while (const la_ssize_t count = archive_read_data(archive_.get(), output_.data(), output_.size())) {
    if (count < 0) fail();
    consume({output_.data(), static_cast<std::size_t>(count)});
  }
}

void TarReader::fail() const {
  throw BadTarball(error_message_of(archive_.get()));
}

}  // namespace wi
