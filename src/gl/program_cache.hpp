#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "gl/gl_object.hpp"
#include "shader/program_source.hpp"

namespace actorfx::detail {

struct LinkedProgram {
  GlObject object;
  std::vector<int> locations;  ///< Of ProgramSource::uniforms.
  int shared_location = -1;
};

/// A program with one material's shared values and textures.
struct MaterialProgram {
  std::shared_ptr<const LinkedProgram> linked;
  std::vector<float> shared;
  std::vector<std::shared_ptr<const GlObject>> textures;
  int first_texture_unit = 0;

  /// Makes it current. The shell's own samplers and uniforms are the caller's to set.
  void bind(StateGuard& state) const;
  [[nodiscard]] int location(std::size_t uniform) const { return linked->locations[uniform]; }
};

/// Which of a material's programs is meant.
struct ProgramKey {
  Target target = Target::sprite;
  std::uint32_t variant = 0;
  std::string_view view;
};

/// Programs and textures by material. Materials with the same code or pixels share the GL objects,
/// so a reload that changes only numbers compiles nothing.
class ProgramCache {
 public:
  explicit ProgramCache(GlContext& context) : context_(context) {}

  /// `make` returns a Result<ProgramSource>, and is called once for each material and key; a
  /// failure is remembered too. The program lasts while the material does. May rebind unit 0.
  template <class Make>
  const Result<MaterialProgram>& get(StateGuard& state, const Material& material,
                                     const ProgramKey& key, Make make) {
    const Result<MaterialProgram>* found = find(material, key);
    return found != nullptr ? *found : add(state, material, key, make());
  }
  /// Frees what only dead materials used.
  void collect();
  void clear();

 private:
  struct Entry {
    std::weak_ptr<const MaterialData> material;
    Target target;
    std::uint32_t variant;
    std::string view;
    Result<MaterialProgram> program;
  };

  [[nodiscard]] const Result<MaterialProgram>* find(const Material& material,
                                                    const ProgramKey& key) const;
  const Result<MaterialProgram>& add(StateGuard& state, const Material& material,
                                     const ProgramKey& key, const Result<ProgramSource>& source);
  Result<MaterialProgram> build(StateGuard& state, const ProgramSource& source,
                                const std::string& file);
  Result<std::shared_ptr<const GlObject>> upload(StateGuard& state, const TextureData& data);

  GlContext& context_;
  std::multimap<const MaterialData*, Entry> entries_;
  std::map<std::string, std::shared_ptr<const LinkedProgram>> programs_;  ///< By their text.
  std::map<std::uint64_t, std::shared_ptr<const GlObject>> textures_;     ///< By TextureData::hash.
};

/// Compiles and links, and puts each sampler on its unit. An error names the effect's file and
/// line.
Result<LinkedProgram> link_program(GlContext& context, StateGuard& state,
                                   const ProgramSource& source);

}  // namespace actorfx::detail
