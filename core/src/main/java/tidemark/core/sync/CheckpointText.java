package tidemark.core.sync;

import tidemark.core.checkpoint.Checkpoint;
import tidemark.core.checkpoint.Soundness;
import tidemark.ports.failure.Failure;

/** A checkpoint as the destination stores it. */
final class CheckpointText {
  private CheckpointText() {}

  /** Reads a checkpoint, or refuses one that this release does not understand. */
  static Checkpoint decode(Codec codec, String table, String text) {
    try {
      int version = codec.read(text, Checkpoint.Header.class).version();
      if (version > Checkpoint.VERSION) {
        throw Failure.refused(
            "The checkpoint of "
                + table
                + " has format "
                + version
                + ", which is newer than this release.",
            "Upgrade Tidemark.");
      }
      return Soundness.require(codec.read(text, Checkpoint.class));
    } catch (IllegalArgumentException e) {
      throw new Failure(
          Failure.Kind.REFUSED,
          "The checkpoint of " + table + " in _tm_checkpoints cannot be read.",
          "Restore it, or drop the destination table so that it loads afresh.",
          e);
    }
  }
}
