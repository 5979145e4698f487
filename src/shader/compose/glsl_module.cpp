#include "shader/compose/glsl_module.hpp"

#include "core/text.hpp"
#include "core/try.hpp"

namespace actorfx::detail {
namespace {

constexpr std::string_view word_letters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";

/// Keeps the line breaks. Comments may hold any text, which WebGL 1 would refuse.
std::string strip_comments(std::string_view glsl) {
  std::string code;
  for (std::size_t at = 0; at < glsl.size();) {
    const std::string_view pair = glsl.substr(at, 2);
    if (pair == "//") {
      at = glsl.find('\n', at);
    } else if (pair == "/*") {
      const std::size_t end = std::min(glsl.find("*/", at + 2), glsl.size());
      code.append(std::count(glsl.begin() + at, glsl.begin() + end, '\n'), '\n');
      code += ' ';
      at = end + 2;
    } else {
      code += glsl[at++];
    }
  }
  return code;
}

/// The open `#if` lines at some point of a file.
class Conditions {
 public:
  [[nodiscard]] bool keeps_code() const { return levels_.empty() || levels_.back().keeps; }
  [[nodiscard]] bool closed() const { return levels_.empty(); }

  /// `directive` is what follows the "#".
  Status apply(std::string_view directive, const InstanceScope& scope) {
    directive.remove_prefix(std::min(directive.find_first_not_of(" \t"), directive.size()));
    const std::string_view word = directive.substr(0, directive.find_first_not_of(word_letters));
    if (word == "if") {
      levels_.push_back({.decided = !keeps_code()});
    } else if (word != "elif" && word != "else" && word != "endif") {
      return Error{"", 0, quote("#" + std::string(word)) + " cannot be used in an effect",
                   "Only #if, #elif, #else and #endif can; use const and functions for the rest"};
    } else if (levels_.empty()) {
      return Error{"", 0, "#" + std::string(word) + " has no #if", "Add one, or remove this line"};
    }
    if (word == "endif") {
      levels_.pop_back();
      return {};
    }
    bool holds = true;
    if (word != "else") {
      ACTORFX_TAKE(const Expression condition, scope.parse(directive.substr(word.size())));
      holds = scope.holds(condition);
    }
    Level& level = levels_.back();
    level.keeps = holds && !level.decided;
    level.decided = level.decided || holds;
    return {};
  }

 private:
  struct Level {
    bool keeps = false;
    bool decided = false;
  };
  std::vector<Level> levels_;
};

int nesting_change(const std::string& token) {
  if (token == "(" || token == "{" || token == "[") {
    return 1;
  }
  return token == ")" || token == "}" || token == "]" ? -1 : 0;
}

}  // namespace

void GlslModule::tokenize(std::string_view line, int number, std::vector<Token>& tokens) {
  for (std::size_t at = 0;;) {
    const std::size_t start = line.find_first_not_of(" \t", at);
    if (start == std::string_view::npos) {
      return;
    }
    const std::size_t word_end = std::min(line.find_first_not_of(word_letters, start), line.size());
    const std::size_t end = std::max(word_end, start + 1);
    const bool is_name = word_end > start && (line[start] < '0' || line[start] > '9') &&
                         (tokens.empty() || tokens.back().text != ".");
    tokens.push_back({std::string(line.substr(at, start - at)),
                      std::string(line.substr(start, end - start)), number, is_name});
    at = end;
  }
}

void GlslModule::find_names(Declaration& declaration) {
  std::vector<Token>& tokens = declaration.tokens;
  const bool is_struct = tokens[0].text == "struct";
  int depth = 0;
  bool in_initializer = false;
  for (std::size_t i = 1; i + 1 < tokens.size(); ++i) {
    Token& token = tokens[i];
    depth += nesting_change(token.text);
    const bool ends_name =
        std::string_view("(=;,[{").find(tokens[i + 1].text) != std::string_view::npos;
    if (depth > 0) {
      token.is_name = token.is_name && !(is_struct && ends_name);
    } else if (token.text == "=" || token.text == "," || token.text == "void") {
      // "void" too, so that a missing semicolon cannot swallow the stage after it.
      in_initializer = token.text == "=";
    } else if (token.is_name && ends_name && !in_initializer && tokens[0].text != "precision") {
      declaration.names.push_back(token.text);
    }
  }
}

Status GlslModule::split(std::vector<Token> tokens) {
  Declaration current;
  int depth = 0;
  for (Token& token : tokens) {
    depth += nesting_change(token.text);
    if (depth < 0) {
      return Error{file_, token.line, "GLSL: " + quote(token.text) + " closes nothing",
                   "Remove it, or add the bracket that it should close"};
    }
    current.tokens.push_back(std::move(token));
    const std::string& last = current.tokens.back().text;
    if (depth == 0 && (last == ";" || (last == "}" && current.tokens[0].text != "struct"))) {
      find_names(current);
      declarations_.push_back(std::exchange(current, {}));
    }
  }
  if (!current.tokens.empty()) {
    return Error{file_, current.tokens[0].line, "GLSL: what begins here never ends",
                 "Add the missing bracket or semicolon"};
  }
  return {};
}

Result<GlslModule> GlslModule::parse(std::string_view glsl, const std::string& file, int first_line,
                                     const InstanceScope& scope) {
  const std::string code = strip_comments(glsl);
  Conditions conditions;
  std::vector<Token> tokens;
  std::vector<Token> dropped;
  int number = first_line;
  for (std::size_t at = 0; at < code.size(); ++number) {
    const std::string_view line = std::string_view(code).substr(at, code.find('\n', at) - at);
    at += line.size() + 1;
    const std::size_t first = line.find_first_not_of(" \t");
    if (first != std::string_view::npos && line[first] == '#') {
      if (const Status status = conditions.apply(line.substr(first + 1), scope); !status) {
        return Error{file, number, status.error().cause, status.error().cure};
      }
    } else if (std::any_of(line.begin(), line.end(), [](char letter) {
                 return (letter < ' ' && letter != '\t') || letter > '~' ||
                        std::string_view("#\\\"'`$@").find(letter) != std::string_view::npos;
               })) {
      return Error{file, number, "GLSL: this line has a character that the language lacks",
                   "Use plain ASCII outside comments, with no quotes or backslashes"};
    } else {
      tokenize(line, number, conditions.keeps_code() ? tokens : dropped);
    }
  }
  if (!conditions.closed()) {
    return Error{file, number - 1, "an #if is still open at the end", "Add its #endif"};
  }
  GlslModule module;
  module.file_ = file;
  for (const std::vector<Token>* list : {&tokens, &dropped}) {
    for (const Token& token : *list) {
      if (token.is_name) {
        module.mentioned_.insert(token.text);
      }
    }
  }
  ACTORFX_TRY(module.split(std::move(tokens)));
  return module;
}

std::map<std::string, int> GlslModule::declared() const {
  std::map<std::string, int> lines;
  for (const Declaration& declaration : declarations_) {
    for (const std::string& name : declaration.names) {
      lines.emplace(name, declaration.tokens[0].line);
    }
  }
  return lines;
}

void GlslModule::add_dependencies(NameSet& names) const {
  std::multimap<std::string_view, const Declaration*> by_name;
  for (const Declaration& declaration : declarations_) {
    for (const std::string& name : declaration.names) {
      by_name.emplace(name, &declaration);
    }
  }
  std::vector<std::string_view> open(names.begin(), names.end());
  while (!open.empty()) {
    const auto [first, last] = by_name.equal_range(open.back());
    open.pop_back();
    for (auto entry = first; entry != last; ++entry) {
      bool is_member = false;
      for (const Token& token : entry->second->tokens) {
        if (token.is_name && names.insert(token.text).second) {
          open.emplace_back(token.text);
        } else if (is_member) {
          names.insert("." + token.text);
        }
        is_member = token.text == ".";
      }
    }
  }
}

void GlslModule::write(const NameSet& names, const Renames& renames, ShaderText& out) const {
  for (const Declaration& declaration : declarations_) {
    if (std::none_of(declaration.names.begin(), declaration.names.end(),
                     [&](const std::string& name) { return names.contains(name); })) {
      continue;
    }
    std::string line;
    for (const Token& token : declaration.tokens) {
      const auto renamed = token.is_name ? renames.find(token.text) : renames.end();
      line += token.space + (renamed == renames.end() ? token.text : renamed->second);
      if (&token == &declaration.tokens.back() || (&token + 1)->line != token.line) {
        if (file_.empty()) {
          out.add(line + "\n");
        } else {
          out.add_line(line, file_, token.line);
        }
        line.clear();
      }
    }
    out.add("\n");
  }
}

}  // namespace actorfx::detail
