#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "gl/gl_object.hpp"
#include "gl/program_source.hpp"

namespace actorfx::detail {

/// A GL program. Making one only hands the driver its text, so that many can compile at once.
class LinkedProgram {
 public:
  LinkedProgram() = default;
  LinkedProgram(GlContext& context, const ProgramSource& source);
  /// Waits for the driver, and puts each sampler on its unit. `source` is the constructor's. An
  /// error names the effect's file and line.
  Status finish(StateGuard& state, const ProgramSource& source);

  GlObject object;
  std::vector<int> locations;  ///< Of ProgramSource::uniforms.
  int shared_location = -1;

 private:
  std::array<GlObject, 2> shaders_;  ///< Until it is finished.
};

/// Which of a material's programs is meant.
struct ProgramKey {
  Target target = Target::sprite;
  std::uint32_t kind = 0;  ///< What must match.
  std::string_view view;
  // A program that has more of these two draws the same.
  InstanceSet instances = 0;
  std::uint32_t features = 0;
};

/// A program with one material's shared values and textures.
struct MaterialProgram {
  std::shared_ptr<const LinkedProgram> linked;
  std::vector<float> shared;
  std::vector<std::shared_ptr<const GlObject>> textures;
  int first_texture_unit = 0;
  ProgramKey key;  ///< Without its view.

  /// Makes it current. The renderer's own samplers and uniforms are the caller's to set.
  void bind(StateGuard& state) const;
  [[nodiscard]] int location(std::size_t uniform) const { return linked->locations[uniform]; }
};

using MakeProgram = Result<ProgramSource> (*)(const MaterialData&, const EffectPlan&,
                                              const ProgramKey&);

/// A program to find or make.
struct ProgramRequest {
  const Material* material = nullptr;
  const EffectPlan* plan = nullptr;
  ProgramKey key;
  MakeProgram make = nullptr;
};

/// Programs and textures by material. Materials with the same code or pixels share the GL objects,
/// so a reload that changes only numbers compiles nothing.
class ProgramCache {
 public:
  explicit ProgramCache(GlContext& context) : context_(context) {}

  /// Compiles only if neither this program nor a prepared one that draws the same exists. A fault
  /// in its GLSL is remembered too. The program lasts while the material does. May rebind unit 0.
  const Result<MaterialProgram>& get(StateGuard& state, const ProgramRequest& request);
  /// Makes those that are missing, all at once, and marks all as prepared. Returns the positions of
  /// those that were not prepared before, with which the caller should draw once.
  Result<std::vector<std::size_t>> prepare(StateGuard& state,
                                           std::span<const ProgramRequest> requests);
  /// Frees what only dead materials used.
  void collect();
  void clear();

 private:
  struct Entry {
    std::weak_ptr<const MaterialData> material;
    ProgramKey key;  ///< Without its view.
    std::string view;
    Result<MaterialProgram> program;
    bool prepared = false;
  };

  Entry* find(const ProgramRequest& request, bool or_prepared);
  std::shared_ptr<LinkedProgram> start(const ProgramSource& source);
  Entry& add(StateGuard& state, const ProgramRequest& request, const Result<ProgramSource>& source);
  Result<MaterialProgram> build(StateGuard& state, const ProgramSource& source);
  Status add_textures(StateGuard& state, const ProgramSource& source, MaterialProgram& program);
  Result<std::shared_ptr<const GlObject>> upload(StateGuard& state, const TextureData& data);

  GlContext& context_;
  std::multimap<const MaterialData*, Entry> entries_;
  std::optional<Entry> passing_failure_;
  std::map<std::string, std::shared_ptr<LinkedProgram>> programs_;     ///< By their text.
  std::map<std::uint64_t, std::shared_ptr<const GlObject>> textures_;  ///< By TextureData::hash.
};

/// For a program that belongs to no material.
Result<LinkedProgram> link_program(GlContext& context, StateGuard& state,
                                   const ProgramSource& source);

}  // namespace actorfx::detail
