#pragma once

#include <map>
#include <vector>

#include "material/compile.hpp"

namespace actorfx::detail {

/// A numeric parameter's value as written, with a warning if it is outside its range.
Result<Value> read_unclamped(const Node& node, const ParamDef& param, std::vector<Error>& warnings);

/// `{ kind = "perlin", cells = 4, ... }`
Result<NoiseRecipe> read_noise_recipe(const Node& node);

/// Reads the values of one material's parameters. Each image and each noise is made once.
class SettingReader {
 public:
  SettingReader(const FileReader& files, std::vector<Error>& warnings)
      : files_(files), warnings_(warnings) {}

  Result<Setting> read(const Node& node, const ParamDef& param);
  /// What a parameter is when the material says nothing.
  Result<Setting> initial(const ParamDef& param, bool pixel_art);

 private:
  using SharedTexture = std::shared_ptr<const TextureData>;

  Result<SharedTexture> read_texture(const Node& node, const ParamDef& param);
  Result<SharedTexture> generate(const NoiseRecipe& recipe, Filter filter);
  /// `channel` is -1 for all four.
  Result<SharedTexture> load(const Node& path, int channel, Filter filter);
  void check_noise_image(const Node& node, const TextureData& noise);

  const FileReader& files_;
  std::vector<Error>& warnings_;
  std::vector<SharedTexture> generated_;
  std::map<std::tuple<std::string, int, Filter>, SharedTexture> loaded_;
};

/// `linear` or `nearest`.
Result<Filter> read_filter(const Node& node);

}  // namespace actorfx::detail
