#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/definition/material_data.hpp"
#include "shader/compose/shader_text.hpp"

namespace actorfx::detail {

using NameSet = std::set<std::string, std::less<>>;
using Renames = std::map<std::string, std::string, std::less<>>;

/// The GLSL of one file, with its `#if` lines resolved, split into top-level declarations. It knows
/// just enough of the language to rename them and to leave out those that nothing uses.
class GlslModule {
 public:
  static Result<GlslModule> parse(std::string_view glsl, const std::string& file, int first_line,
                                  const InstanceScope& scope);

  /// Each name that it declares, with its line.
  [[nodiscard]] std::map<std::string, int> declared() const;
  /// Some line names it, if only under an `#if` that does not hold.
  [[nodiscard]] bool mentions(std::string_view name) const { return mentioned_.contains(name); }
  /// Adds to `names` every identifier that their declarations use, and so on. A member is added
  /// with its dot, as ".position".
  void add_dependencies(NameSet& names) const;
  /// Writes the declarations of `names`. With no file, lines are not attributed to one.
  void write(const NameSet& names, const Renames& renames, ShaderText& out) const;

 private:
  struct Token {
    std::string space;  ///< Before it, on its line.
    std::string text;
    int line = 0;
    bool is_name = false;  ///< An identifier, and not a member's.
  };
  struct Declaration {
    std::vector<Token> tokens;
    std::vector<std::string> names;
  };

  static void tokenize(std::string_view line, int number, std::vector<Token>& tokens);
  static void find_names(Declaration& declaration);
  Status split(std::vector<Token> tokens);

  std::string file_;
  NameSet mentioned_;
  std::vector<Declaration> declarations_;
};

}  // namespace actorfx::detail
