#include "agents/codex/thread_names.h"

#include <system_error>
#include <utility>

#include "agents/common/json_lines.h"
#include "base/fs/lines.h"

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

}  // namespace wi::codex
