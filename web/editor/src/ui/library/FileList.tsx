import { Box, Code, Film, FolderOpen, Trash2 } from 'lucide-react';
import * as aria from 'react-aria-components';
import { useShallow } from 'zustand/react/shallow';
import { type FileKind, kindOf, pathsOfKind, type Project } from '../../document/project';
import { chooseFiles, chooseFolder } from '../../files/open';
import { showArt, showCode } from '../../state/actions';
import { rolesOf } from '../../state/roles';
import { commit, engine, offerUndo, projectOf, useEditor } from '../../state/store';
import { t } from '../../words';
import { IconButton } from '../controls/basic';
import { FileImage } from '../controls/FileImage';

const icons: Partial<Record<FileKind, typeof Box>> = { atlas: Film, model: Box, effect: Code };

async function show(project: Project, path: string): Promise<void> {
  const kind = kindOf(path);
  if (kind === 'effect') {
    showCode(path);
  } else if (kind === 'model') {
    showArt(
      { ...project, model: path, hidden: path === project.model ? project.hidden : undefined },
      'model',
    );
  } else {
    // One of a run of numbered images stands for the run.
    const inputs = await engine.sortInputs(project.files);
    const run = (inputs.ok ? inputs.value : []).find(
      (input) => input.files.includes(path) && !project.files.has(input.path),
    );
    const sprite = run?.path ?? path;
    showArt(
      { ...project, sprite, grid: sprite === project.sprite ? project.grid : undefined },
      'sprite',
    );
  }
}

function remove(project: Project, path: string): void {
  const files = new Map([...project.files].filter(([other]) => other !== path));
  commit({ ...project, files, model: project.model === path ? undefined : project.model });
  offerUndo(t('Removed {name}', { name: path }));
}

export function FileList() {
  const project = useEditor(projectOf);
  const roles = useEditor(useShallow(rolesOf));
  return (
    <div className="file-list">
      <aria.GridList aria-label={t('Files')}>
        {pathsOfKind(project.files, 'image', 'atlas', 'model', 'effect').map((path) => {
          const Icon = icons[kindOf(path) ?? 'image'];
          const role = roles.get(path);
          return (
            <aria.GridListItem
              key={path}
              className="file"
              textValue={path}
              onAction={() => void show(project, path)}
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
                {role && <span className="role">{t(role)}</span>}
              </span>
              {(!role || role === 'Model') && (
                <IconButton
                  icon={Trash2}
                  className="reset"
                  label={t('Remove {name}', { name: path })}
                  onPress={() => remove(project, path)}
                />
              )}
            </aria.GridListItem>
          );
        })}
      </aria.GridList>
      <aria.Button className="drop-hint" onPress={() => chooseFiles()}>
        <FolderOpen />
        {t('Drop or open a sprite, atlas, model, noise image, material or effect.')}
      </aria.Button>
      <aria.Button className="button quiet" onPress={chooseFolder}>
        {t('Open a folder…')}
      </aria.Button>
    </div>
  );
}
