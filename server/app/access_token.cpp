#include "app/access_token.h"

#include <fmt/format.h>

#include <system_error>

#include "base/error.h"
#include "base/process/platform.h"
#include "base/text/text.h"

namespace wi {
namespace {

constexpr std::size_t kRandomBytes = 32;
constexpr std::size_t kMinTokenLength = 16;
constexpr std::size_t kMaxTokenLength = 256;

}  // namespace

Path token_file(const Path& state_dir) {
  return state_dir / "token";
}

std::optional<std::string> read_token(const Path& state_dir) {
  try {
    const Path file = token_file(state_dir);
    std::string token(trim(InputFile(file).read_at(0, kMaxTokenLength)));
    if (token.size() < kMinTokenLength || !is_private(file)) return std::nullopt;
    return token;
  } catch (const std::system_error&) {
    return std::nullopt;
  }
}

std::string ensure_token(const Path& state_dir) {
  if (std::optional<std::string> token = read_token(state_dir)) return *token;

  const Path file = token_file(state_dir);
  try {
    create_private_folder(state_dir);
    create_private_file(file, new_token() + '\n');
  } catch (const std::system_error& error) {
    throw Error(ErrorKind::Failed, "no-token",
                fmt::format("Cannot save a token ({}). Set stateDir to a folder that you can write to.",
                            error.what()));
  }
  if (std::optional<std::string> token = read_token(state_dir)) return *token;
  throw Error(
      ErrorKind::Failed, "no-token",
      fmt::format("{} must hold at least {} characters and be readable by you alone. Delete it to get a "
                  "new token.",
                  file.string(), kMinTokenLength));
}

std::string new_token() {
  return platform::random_hex(kRandomBytes);
}

}  // namespace wi
