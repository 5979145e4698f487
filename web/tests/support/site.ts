import { afterAll, afterEach, expect } from 'vitest';

import { launchBrowser, openSite, type Site } from './browser';

/** Opens a page for all tests of the calling file, each of which must leave no error in it. */
export async function siteForTests(folder: string): Promise<Site> {
  const browser = await launchBrowser();
  afterAll(() => browser.close());
  const site = await openSite(browser, folder);
  afterEach(() => {
    expect(site.errors.splice(0)).toEqual([]);
  });
  return site;
}
