import { Box, Code, Film, FolderOpen, Trash2 } from 'lucide-react';
import * as aria from 'react-aria-components';
import {
  decodeText,
  type FileKind,
  kindOf,
  pathsOfKind,
  type Project,
} from '../../document/project';
import { chooseFiles } from '../../files/open';
import { showArt, showCode } from '../../state/actions';
import { commit, projectOf, useEditor } from '../../state/store';
import { IconButton } from '../controls/basic';
import { FileImage } from '../controls/FileImage';

const icons: Partial<Record<FileKind, typeof Box>> = { atlas: Film, model: Box, effect: Code };

function show(project: Project, path: string): void {
  const kind = kindOf(path);
  if (kind === 'effect') {
    showCode(path);
  } else if (kind === 'model') {
    showArt({ ...project, model: path }, 'model');
  } else {
    showArt({ ...project, sprite: path }, 'sprite');
  }
}

function remove(project: Project, path: string): void {
  const files = new Map([...project.files].filter(([other]) => other !== path));
  commit({ ...project, files, model: project.model === path ? undefined : project.model });
}

export function FileList() {
  const project = useEditor(projectOf);
  const used = useEditor((state) => state.info?.files) ?? [];
  const atlas =
    kindOf(project.sprite) === 'atlas' ? decodeText(project.files.get(project.sprite)) : '';
  const roleOf = (path: string) => {
    if (path === project.sprite || path === project.model) {
      return path === project.sprite ? 'Sprite' : 'Model';
    }
    return used.some(({ key }) => key === path)
      ? 'In the material'
      : atlas.includes(path)
        ? 'In the atlas'
        : undefined;
  };
  return (
    <div className="file-list">
      <aria.GridList aria-label="Files">
        {pathsOfKind(project.files, 'image', 'atlas', 'model', 'effect').map((path) => {
          const Icon = icons[kindOf(path) ?? 'image'];
          const role = roleOf(path);
          return (
            <aria.GridListItem
              key={path}
              className="file"
              textValue={path}
              onAction={() => show(project, path)}
            >
              {Icon ? (
                <span className="swatch">
                  <Icon />
                </span>
              ) : (
                <FileImage bytes={project.files.get(path)} />
              )}
              <span className="item-text">
                <span className="ellipsis" title={path}>
                  {path}
                </span>
                {role && <span className="role">{role}</span>}
              </span>
              {(!role || role === 'Model') && (
                <IconButton
                  icon={Trash2}
                  className="reset"
                  label={`Remove ${path}`}
                  onPress={() => remove(project, path)}
                />
              )}
            </aria.GridListItem>
          );
        })}
      </aria.GridList>
      <aria.Button className="drop-hint" onPress={() => chooseFiles()}>
        <FolderOpen />
        Drop or open a sprite, atlas, model, noise image, material or effect.
      </aria.Button>
    </div>
  );
}
