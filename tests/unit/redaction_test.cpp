#include "base/text/redaction.h"

#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <array>

#include "base/json.h"

namespace wi {
namespace {

/// Each secret is put together from pieces, so that no scanner takes this file for a leak.
std::string random_text() {
  return std::string("q7Zk2Lw9Xr4T") + "b8Vn3Hs6Jd1PyC5m";
}

std::string filled(std::string_view context, std::string_view secret) {
  std::string text(context);
  return text.replace(text.find('~'), 1, secret);
}

void check_hidden(std::string_view context, std::string_view secret) {
  const std::string text = filled(context, secret);
  CAPTURE(text);
  CHECK(Redactor().redacted(text) == filled(context, kRedactionMask));
  const auto as_arguments = [](const std::string& command) {
    return Json::object({{"command", "cd app\n" + command + "\nls"}}).text();
  };
  CHECK(Redactor().redacted(as_arguments(text)) == as_arguments(filled(context, kRedactionMask)));
}

/// A tilde stands for the secret.
constexpr auto kPasswordSpellings = std::to_array<std::string_view>({
    "mysql -u root -p~ app",
    "mysqldump -h db -P 3306 -p'~' app > dump.sql",
    "mariadb --password=~ app",
    "PGPASSWORD=~ psql -h db",
    "sshpass -p ~ ssh deploy@host",
    "sshpass -p \"~\" scp a host:",
    "docker login -u ci -p ~ registry.example.com",
    "helm registry login example.com -u ci -p ~",
    "az login --service-principal -u app -p ~ --tenant t",
    "echo ~ | docker login -u ci --password-stdin",
    "echo '~' | sudo -S apt-get update",
    "echo \"root:~\" | chpasswd",
    "mongosh -u app -p ~ --eval 1",
    "redis-cli -h cache -a ~ ping",
    "sqlcmd -S db -U sa -P ~",
    "ldapsearch -x -D cn=admin -w ~",
    "zip -P ~ out.zip a",
    "7z a -p~ out.7z a",
    "htpasswd -bc .htpasswd admin ~",
    "ssh-keygen -t ed25519 -N \"~\"",
    "rabbitmqctl add_user app ~",
    "net user admin ~ /add",
    "sqlplus app/~@orcl",
    R"(get(url, auth=("admin", "~")))",
    "keytool -list -storepass ~",
    "openssl pkcs12 -export -passout pass:~",
    "smbclient //host/share -U admin%~",
    "curl -u admin:~ localhost",
    "curl -s --user 'admin:~' localhost",
    "login --password ~ --fast",
    "login --token=~",
    "aws configure set aws_secret_access_key ~",
    "npm config set //example.com/:_authToken ~",
    "gh secret set DB_PASSWORD --body ~",
    "ENV DB_PASSWORD ~",
    "export SECRET_KEY_BASE=~ && rails s",
    "export API_KEY=~ && make",
    "DB_PASS='~' ./run",
    "db_pwd=~",
    "spring.datasource.password=~",
    "password = ~",
    "  password: ~",
    "- POSTGRES_PASSWORD=~",
    R"({"client_secret": "~", "id": 1})",
    "const password = '~';",
    "password: str = \"~\"",
    "'password' => '~',",
    "define('DB_PASSWORD', '~');",
    R"(connect(user="app", password="~"))",
    "<password>~</password>",
    R"(<add key="SmtpPassword" value="~" />)",
    "- name: DB_PASSWORD\n  value: ~",
    "Server=db;Uid=sa;Pwd=~;Encrypt=true",
    "Data Source=db;Password=~;",
    "jdbc:mysql://db/app?user=app&password=~&useSSL=true",
    "postgres://app:~@db/main",
    "redis://:~@cache:6379",
    "app:~@tcp(db:3306)/main",
    "CREATE USER app WITH PASSWORD '~';",
    "ALTER USER app IDENTIFIED BY '~';",
    "machine example.com login ci password ~",
    "requirepass ~",
    "Authorization: Token ~",
    "curl -H \"Authorization: Bearer ~\" localhost",
    "authorization: basic ~",
    "log in as admin with password ~ and check",
    "the password is ~.",
    "My password for the database is ~",
    "I changed the root password to ~",
    "密码为~，别外传",
    "数据库密码是~。",
    "密码：~",
    "把口令改成 ~",
});

}  // namespace

TEST_CASE("a password is hidden in each everyday spelling, in plain text and within JSON") {
  for (const std::string_view context : kPasswordSpellings) {
    for (const std::string_view secret : {"hunter22", "swordfish", "Tr0ub4dor!x#3"})
      check_hidden(context, secret);
  }
  check_hidden("DB_PASSWORD='~' ./run", "two words");
  check_hidden("postgres://app:~@db/main", "p@ss");
}

TEST_CASE("a key is hidden by its name") {
  for (const std::string_view context :
       {"X-Api-Key: ~", "PRIVATE-TOKEN: ~", R"({"apiKey": "~"})", R"(token = "~")",
        "AccountKey=~;EndpointSuffix=x", "https://example.com/v1?access_token=~&page=2",
        "https://example.com/blob?sv=1&sig=~", "my API key is ~",
        "https://open.feishu.cn/open-apis/bot/v2/hook/~", "https://hooks.slack.com/services/~", "Bearer ~",
        "use token ~", "密钥 ~", "token是~"})
    check_hidden(context, std::string("0a1b2c3d4e5f") + "60718293a4b5c6d7e8f9");
  check_hidden("Cookie: ~", "session=abc123; theme=dark");
}

TEST_CASE("a key is hidden by its form") {
  for (const std::string_view prefix :
       {"", "sk-ant-api03-", "sk-proj-", "sk_live_", "ghp_", "github_pat_", "glpat-", "xoxb-1234-", "hf_",
        "npm_", "AIzaSy", "whsec_", "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0."}) {
    for (const std::string_view context : {"use ~ now", "(~)", "it is ~.", "这是~，别泄露"})
      check_hidden(context, std::string(prefix) + random_text());
  }
  check_hidden("id ~.", "AKIA" + std::string("ABCDEFGHIJKLMNOP"));
  check_hidden("use ~", "sk-" + std::string(32, 'a'));
  check_hidden("https://example.com/hooks/~", random_text());
  check_hidden("before ~ after",
               "-----BEGIN RSA " + std::string("PRIVATE KEY-----\nabc\n-----END RSA PRIVATE KEY-----"));
  CHECK(Redactor().redacted("cut -----BEGIN " + std::string("PRIVATE KEY-----\nabc")) == "cut [REDACTED]");
}

TEST_CASE("text that only resembles a secret is not redacted") {
  for (const std::string text : {
           "commit 3b3fa92d13323501936b170d223a34a96b5345b3",
           "d41d8cd98f00b204e9800998ecf8427e  empty.txt",
           "image@sha256:e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855",
           R"("integrity": "sha512-q7Zk2Lw9Xr4Tb8Vn3Hs6Jd1PyC5m+Ab3/Cd4eF5gH6==")",
           "session-49359b52-8aba-476e-84e7-8c147cc45af5",
           "toolu_01Aq7Zk2Lw9Xr4Tb8Vn3Hs6J",
           "src/components/UserProfile2/useOAuth2RefreshTokenHandler.test.tsx",
           "mkdir -p dir && cp -p a b && ssh -p 2222 host && docker run -p 8080:80 app",
           "mysql -u root -p app",
           "mysql -P3306 --protocol=tcp",
           "docker login --password-stdin registry",
           "the token: expired, so get a new key",
           "export API_KEY=$API_KEY PASSWORD=${DB_PASSWORD} TOKEN=$(cat file)",
           "API_KEY=your-api-key-here",
           "PWD=/home/app/work",
           "PASSWORD_FILE=/run/secrets/db",
           "password = getpass()",
           "login(user, password=password)",
           "const token = process.env.GITHUB_TOKEN",
           "  password: string",
           "<li key={item.id}>",
           "task-runner and sk-learn",
           "http://localhost:3090/api/v1/sessions",
           "git@example.com:team/app.git",
           "max_tokens=4096",
           "the password is wrong, and the password is required",
           "a server with password authentication",
           "修复登录时的密码校验",
           "npm_config_prefix",
           "import { resolveAwsSdkSigV4Config } from './config'",
           R"({"old_string":"pass","new_string":"return"})",
           "PASSWORD=[REDACTED]",
       }) {
    CHECK(Redactor().redacted(text) == text);
  }
}

TEST_CASE("a value that is recognised once is hidden wherever else it occurs") {
  CHECK(Redactor().redacted("tiger7 failed: mysql -ptiger7, not tiger77") ==
        "[REDACTED] failed: mysql -p[REDACTED], not tiger77");
  CHECK(Redactor().redacted("PASSWORD=postgres psql -U postgres") == "PASSWORD=[REDACTED] psql -U postgres");

  Redactor redactor;
  redactor.learn("PASSWORD=swordfish SECRET=swordfish99");
  CHECK(redactor.redacted("/tmp/aswordfish99b swordfisz swordfish") ==
        "/tmp/a[REDACTED]b swordfisz [REDACTED]");
}

TEST_CASE("a user's pattern hides its group, or else all that it matches") {
  const std::array<std::string, 2> patterns{"ACME-[0-9]{4}", "pin ([0-9]+)"};
  CHECK(Redactor(patterns).redacted("ACME-1234, pin 8080, port 8080") ==
        "[REDACTED], pin [REDACTED], port [REDACTED]");
  CHECK(fault_in_secret_pattern("(a").has_value());
  CHECK(fault_in_secret_pattern("a*") == "it matches an empty text");
}

TEST_CASE("whatever the text, the secrets found lie within it, in order") {
  constexpr std::array kPieces{"password",
                               "=",
                               ": ",
                               "\"",
                               "'",
                               "\\",
                               "\\n",
                               "\n",
                               " ",
                               "mysql ",
                               "-p",
                               "abc123",
                               "密码",
                               "为",
                               "\xff",
                               "://",
                               "@",
                               "key",
                               "-----BEGIN PRIVATE KEY-----",
                               ";"};
  CHECK(rc::check([&] {
    std::string text;
    for (const char* piece : *rc::gen::container<std::vector<const char*>>(rc::gen::elementOf(kPieces)))
      text += piece;
    std::size_t end = 0;
    for (const Secret& secret : Redactor().find(text)) {
      RC_ASSERT(secret.start >= end);
      RC_ASSERT(secret.length > 0U);
      end = secret.start + secret.length;
    }
    RC_ASSERT(end <= text.size());
  }));
}

}  // namespace wi
