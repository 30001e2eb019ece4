#include "http/guard.h"

#include "app/access_token.h"
#include "base/log.h"
#include "base/text/text.h"

namespace wi {
namespace {

/// Any port is accepted, so that a port forwarded by SSH works. DNS rebinding shows in the host's name alone.
bool is_loopback(std::string_view host) {
  const std::size_t colon = host.rfind(':');
  if (colon != std::string_view::npos && parse_count(host.substr(colon + 1))) host = host.substr(0, colon);
  return host == "127.0.0.1" || host == "localhost" || host == "[::1]";
}

std::string host_of(const Request& request) {
  return ascii_lowercase(request.header("Host").value_or(""));
}

/// To a browser another port of localhost is the "same site", and it sends no Origin for an image, so
/// nothing short of "same-origin" will do.
bool comes_from_another_page(const Request& request) {
  const std::optional<std::string> origin = request.header("Origin");
  if (origin && ascii_lowercase(*origin) != "http://" + host_of(request)) return true;
  const std::string site = request.header("Sec-Fetch-Site").value_or("none");
  return site != "none" && site != "same-origin";
}

bool equal_in_constant_time(std::string_view left, std::string_view right) {
  if (left.size() != right.size()) return false;
  unsigned difference = 0;
  for (std::size_t i = 0; i < left.size(); ++i) difference |= static_cast<unsigned char>(left[i] ^ right[i]);
  return difference == 0;
}

std::string choose_token(Service& service) {
  const Path state_dir = service.config()->settings.state_dir;
  if (service.is_sample()) return read_token(state_dir).value_or(new_token());
  try {
    return ensure_token(state_dir);
  } catch (const Error& error) {
    log::warning(error.what());
    return new_token();
  }
}

}  // namespace

Guard::Guard(Service& service)
    : service_(service),
      token_(choose_token(service)),
      is_token_saved_(read_token(service.config()->settings.state_dir) == token_) {}

void Guard::check_host(const Request& request) {
  if (is_loopback(host_of(request))) return;
  throw Error(ErrorKind::Forbidden, "forbidden", "The Host header must name 127.0.0.1 or localhost.");
}

void Guard::check_caller(const Request& request) const {
  if (comes_from_another_page(request)) {
    throw Error(ErrorKind::Forbidden, "forbidden",
                "Pages of other sites and other ports may not call this server.");
  }
  if (peer_is_same_user(request.peer, request.local) || has_valid_token(request)) return;
  throw Error(
      ErrorKind::Unauthorized, "unauthorized",
      "Send \"Authorization: Bearer TOKEN\", with the token that `workspace-inspector token` prints for "
      "the user who runs the server.");
}

bool Guard::has_valid_token(const Request& request) const {
  const std::string credentials = request.header("Authorization").value_or("");
  const std::vector<std::string_view> words = split(credentials, ' ');
  if (words.size() != 2 || ascii_lowercase(words[0]) != "bearer") return false;
  // The file is read each time, so that a token made or replaced since the start is the one that counts.
  const std::optional<std::string> saved = read_token(service_.config()->settings.state_dir);
  return (saved && equal_in_constant_time(words[1], *saved)) ||
         (!is_token_saved_ && equal_in_constant_time(words[1], token_));
}

}  // namespace wi
