// Saved work in the browser's IndexedDB. One store has the bytes, and another what to say of them.
import type { SaveReason } from './native.generated.js';

const database = 'palpa';
const stores = ['sculptures', 'details'];

export interface Details {
  /** Of the last change, in milliseconds since 1970. */
  time: number;
  reason: SaveReason;
  station: string;
  /** These two are absent from what the first release saved, which has only its bytes. */
  scene?: string;
  /** The user's own. */
  name?: string;
  /** A data URL, once it has been drawn. */
  picture?: string;
}

export interface Entry extends Details {
  key: number;
}

export type NewEntry = Entry & { bytes: Uint8Array };

const failure = (cause: DOMException | null) => cause ?? new Error("the browser's storage failed");

function answer<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(failure(request.error));
  });
}

/** Later than the last, and not one that another tab could choose. */
export const newKey = () => Date.now() + Math.random();

export class Storage {
  /** Called when any tab has changed it. */
  onChange: () => void = () => undefined;
  /** Called first, when that was another tab. */
  onForeignChange: () => void = () => undefined;
  // It stays open, since a page that is closing has no time to open it.
  private connection?: IDBDatabase;
  private readonly news = new BroadcastChannel(database);

  constructor() {
    this.news.onmessage = () => {
      this.onForeignChange();
      this.onChange();
    };
  }

  private async connect(): Promise<IDBDatabase> {
    const opening = indexedDB.open(database, 2);
    opening.onupgradeneeded = () => {
      for (const store of stores)
        if (!opening.result.objectStoreNames.contains(store))
          opening.result.createObjectStore(store);
    };
    const connection = await answer(opening);
    connection.onversionchange = connection.onclose = () => {
      connection.close();
      this.connection = undefined;
    };
    return (this.connection = connection);
  }

  /** A write is over only when its transaction is: a full disk shows no sooner. */
  private async transact<T>(
    mode: IDBTransactionMode,
    work: (bytes: IDBObjectStore, details: IDBObjectStore) => T,
  ): Promise<T> {
    const transaction = (this.connection ?? (await this.connect())).transaction(stores, mode);
    const [bytes, details] = stores.map((store) => transaction.objectStore(store));
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(failure(transaction.error));
    });
    try {
      return (await Promise.all([work(bytes, details), ended]))[0];
    } catch (error) {
      // A request that throws leaves those before it to be committed.
      ended.catch(() => undefined);
      if (!transaction.error) transaction.abort();
      throw error;
    }
  }

  private announce(): void {
    this.news.postMessage('changed');
    this.onChange();
  }

  /** Adds some and removes others, all or nothing. */
  async write(added: NewEntry[], removed: number[]): Promise<void> {
    await this.transact('readwrite', (allBytes, allDetails) => {
      for (const { key, bytes, ...details } of added) {
        allBytes.put(bytes, key);
        allDetails.put(details, key);
      }
      for (const key of removed) for (const store of [allBytes, allDetails]) store.delete(key);
      allBytes.transaction.commit();
    });
    this.announce();
  }

  /** Does nothing if the entry has gone. */
  async amend(key: number, change: Partial<Details>): Promise<void> {
    await this.transact('readwrite', async (allBytes, allDetails) => {
      const details = (await answer(allDetails.get(key))) as Partial<Details> | undefined;
      if (await answer(allBytes.count(key))) allDetails.put({ ...details, ...change }, key);
    });
    this.announce();
  }

  /** The latest change first. */
  async list(): Promise<Entry[]> {
    const entries = await this.transact('readonly', async (allBytes, allDetails) => {
      const keys = (await answer(allBytes.getAllKeys())).map(Number);
      const details = await Promise.all(
        keys.map((key) => answer(allDetails.get(key)) as Promise<Partial<Details> | undefined>),
      );
      return keys.map((key, i): Entry => ({
        key,
        time: key,
        reason: 'asked',
        station: '',
        ...details[i],
      }));
    });
    return entries.sort((a, b) => b.time - a.time);
  }

  async hasAny(keys: number[]): Promise<boolean> {
    const counts = await this.transact('readonly', (all) =>
      Promise.all(keys.map((key) => answer(all.count(key)))),
    );
    return counts.some((count) => count > 0);
  }

  async read(key: number): Promise<Uint8Array> {
    const bytes: unknown = await this.transact('readonly', (all) => answer(all.get(key)));
    if (!(bytes instanceof Uint8Array)) throw new Error('that work is no longer in this browser');
    return bytes;
  }
}
