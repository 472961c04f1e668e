import { Button } from "../../controls";
import type { Page } from "../../session";
import { inTeach, taughtDraft } from "./draft";

/** For a player in Solve whose game does something else than the page said. */
export const Mend = (page: Page) =>
  taughtDraft(page) ? (
    <Button once onClick={() => page.go(inTeach(page, "test"))}>
      My game differs
    </Button>
  ) : null;
