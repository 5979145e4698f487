import { FilePlus, Trash2 } from 'lucide-react';
import { useReducer } from 'react';
import * as aria from 'react-aria-components';
import { baseName } from '../../document/paths';
import { notify } from '../../state/notices';
import { currentProjectId, deleteProject, newProject, openProject } from '../../state/projects';
import { listRecords } from '../../state/storage';
import { t, useLanguage } from '../../words';
import { IconButton, Modal } from '../controls/basic';

export function ProjectsDialog({ onClose }: { onClose: () => void }) {
  const [, refresh] = useReducer((count: number) => count + 1, 0);
  const dates = new Intl.DateTimeFormat(useLanguage(), { dateStyle: 'medium', timeStyle: 'short' });
  const remove = (id: string, name: string) => {
    const restore = deleteProject(id);
    const undo = () => {
      restore();
      refresh();
    };
    refresh();
    notify({
      tone: 'info',
      title: t('Deleted the project {name}', { name }),
      actions: [{ label: t('Undo'), run: undo }],
      stays: true,
    });
  };
  const open = (id: string) => {
    onClose();
    if (id !== currentProjectId()) {
      void openProject(id);
    }
  };
  return (
    <Modal title={t('Projects')} onClose={onClose}>
      <p className="hint">{t('This browser keeps them as you work. Save what must outlast it.')}</p>
      <aria.GridList
        className="projects"
        aria-label={t('Projects')}
        renderEmptyState={() => <p className="empty">{t('Nothing has been changed yet.')}</p>}
      >
        {listRecords().map(({ id, changed, project: { name, sprite } }) => (
          <aria.GridListItem
            key={id}
            id={id}
            className="file"
            textValue={name}
            onAction={() => open(id)}
          >
            <span className="item-text">
              <strong className="ellipsis">{name}</strong>
              <span className="faint ellipsis">{`${baseName(sprite)} · ${dates.format(changed)}`}</span>
            </span>
            {id === currentProjectId() ? (
              <span className="role">{t('In this tab')}</span>
            ) : (
              <IconButton
                icon={Trash2}
                label={t('Delete {name}', { name })}
                onPress={() => remove(id, name)}
              />
            )}
          </aria.GridListItem>
        ))}
      </aria.GridList>
      <div className="actions">
        <aria.Button className="button quiet" slot="close">
          {t('Close')}
        </aria.Button>
        <aria.Button className="button" slot="close" onPress={newProject}>
          <FilePlus />
          {t('New project')}
        </aria.Button>
      </div>
    </Modal>
  );
}
