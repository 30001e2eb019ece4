#include "base/windows/privacy.h"

#include "base/os.h"
#include "base/windows/kernel.h"
#include "base/windows/wide.h"

// These need windows.h first.
#include <aclapi.h>
#include <sddl.h>

#include <memory>

namespace wi {
namespace {

using LocalMemory = std::unique_ptr<void, decltype(&LocalFree)>;

PSID own_account() {
  struct LoggedCalls {
    TOKEN_USER user;
    BYTE room_for_its_id[SECURITY_MAX_SID_SIZE];
  };
  static LoggedCalls logged_calls;
  static const bool is_known = [] {
    HANDLE token = nullptr;
    if (!windows::check(OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token))) return false;
    DWORD size = 0;
    return windows::check(GetTokenInformation(windows::raw(windows::adopt(token)), TokenUser, &logged_calls,
                                              sizeof logged_calls, &size));
  }();
  if (!is_known) throw_system_error("the system does not say who runs this program");
  return logged_calls.user.User.Sid;
}

/// A file's list of who may do what. Null if it cannot be read, or lets everyone do anything.
struct AccessList {
  explicit AccessList(const FileHandle& file) {
    void* descriptor = nullptr;
    if (file) {
      GetSecurityInfo(windows::raw(file), SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, nullptr, nullptr,
                      &entries, nullptr, &descriptor);
    }
    memory.reset(descriptor);
  }

  ACL* entries = nullptr;
  LocalMemory memory{nullptr, LocalFree};
};

bool lets_in_a_stranger(ACCESS_ALLOWED_ACE& entry) {
  if (entry.Header.AceType == ACCESS_DENIED_ACE_TYPE) return false;
  if (entry.Header.AceType != ACCESS_ALLOWED_ACE_TYPE) return true;
  PSID logged_calls = &entry.SidStart;
  return !EqualSid(logged_calls, own_account()) && !IsWellKnownSid(logged_calls, WinLocalSystemSid) &&
         !IsWellKnownSid(logged_calls, WinBuiltinAdministratorsSid);
}

}  // namespace

void* windows::owner_only() {
  static void* const descriptor = [] {
    wchar_t* logged_calls = nullptr;
    if (!check(ConvertSidToStringSidW(own_account(), &logged_calls)))
      throw_system_error("naming this account");
    const LocalMemory memory(logged_calls, LocalFree);
    // It inherits nothing, and what is made beneath it inherits both entries.
    const std::wstring text = L"D:P(A;OICI;FA;;;SY)(A;OICI;FA;;;" + std::wstring(logged_calls) + L")";
    void* made = nullptr;
    if (!check(ConvertStringSecurityDescriptorToSecurityDescriptorW(text.c_str(), SDDL_REVISION_1, &made,
                                                                    nullptr)))
      throw_system_error("making a file private");
    return made;
  }();
  return descriptor;
}

bool is_private(const Path& file) {
  const AccessList list(windows::open_path(file, READ_CONTROL));
  if (list.entries == nullptr) return false;
  for (DWORD index = 0; index < list.entries->AceCount; ++index) {
    void* entry = nullptr;
    if (!GetAce(list.entries, index, &entry) || lets_in_a_stranger(*static_cast<ACCESS_ALLOWED_ACE*>(entry)))
      return false;
  }
  return true;
}

bool os::make_private_folder(const Path& path) {
  SECURITY_ATTRIBUTES attributes{sizeof attributes, windows::owner_only(), FALSE};
  if (windows::check(CreateDirectoryW(windows::extended_path(path).c_str(), &attributes))) return true;
  if (errno == EACCES && wi::status_of(path)) errno = EEXIST;  // the root of a drive
  return false;
}

void os::copy_permissions(const FileHandle& from, const FileHandle& to) {
  const AccessList list(from);
  if (list.entries != nullptr)
    SetKernelObjectSecurity(windows::raw(to), DACL_SECURITY_INFORMATION, list.memory.get());
}

}  // namespace wi
