import { CircleAlert, Info, TriangleAlert, X } from 'lucide-react';
import * as aria from 'react-aria-components';
import { dismiss, useNotices } from '../state/notices';
import { IconButton } from './controls/basic';

const icons = { info: Info, warning: TriangleAlert, error: CircleAlert };

export function Notices() {
  const notices = useNotices((state) => state.notices);
  return (
    <div className="notices" role="log" aria-label="Messages">
      {notices.map((notice) => {
        const { tone, title, detail, action } = notice;
        const Icon = icons[tone];
        const act = () => {
          dismiss(notice);
          action?.run();
        };
        return (
          <div key={title} className={`notice ${tone}`}>
            <Icon />
            <div>
              <strong>{title}</strong>
              {detail && <p>{detail}</p>}
              {action && (
                <aria.Button className="button" onPress={act}>
                  {action.label}
                </aria.Button>
              )}
            </div>
            <IconButton icon={X} label="Dismiss" onPress={() => dismiss(notice)} />
          </div>
        );
      })}
    </div>
  );
}
