"""Runs migrations inside the transaction that `app.storage.schema` holds."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()
